// A world's state: listing, hashing and restoring it.
#include "registry.hpp"

namespace croft {

std::uint64_t World::made_with() const {
    return hash_state([&](Visitor& visit) {
        auto content = content_->hash();
        auto extent = size().area();
        auto seed = seed_;
        visit("content", content);
        visit("extent", extent);
        visit("seed", seed);
        visit("rules", registry_->rules);
    });
}

void World::fields(Visitor& visit) {
    visit("next_ticket", next_ticket_);
    visit("pending", pending_);
    visit("senders", senders_);
    visit_present(visit);
}

void World::visit_present(Visitor& visit) const {
    World& self = const_cast<World&>(*this);
    visit.bound_cells(size().area());
    visit.bound<KindId>(content_->kinds().size());
    visit("tick", self.tick_);
    visit("ground", self.navigator_);
    visit("crowd", self.crowd_);
    visit("things", self.things_);
    visit("clocks", self.clocks_);
    visit("work", self.work_upkeep_);
    visit("chronicle", self.chronicle_);
    visit.group("rules", [&] {
        for (const Registry::State& state : registry_->states) {
            if (state.visit) {
                state.visit(visit);
            }
        }
    });
}

void World::rebuild() {
    require(tick_ >= 0 && tick_ < Tick{1} << 40 && crowd_.now() == tick_ && work_.now() == tick_,
            "its parts disagree about the time");
    rooms_.rebuild();
    clocks_.rebuild();
    work_upkeep_.rebuild(threads_);
    refusals_.clear();
    half_stepped_ = false;
}

std::uint64_t World::hash() const {
    return made_with() ^ hash_state([this](Visitor& visit) { const_cast<World*>(this)->fields(visit); });
}

WorldDef World::definition(int threads) const {
    return {.rules = rules_,
            .content = content_,
            .layout = {size()},
            .seed = seed_,
            .threads = threads,
            .left_out = left_out_};
}

Bytes World::snapshot() const {
    require_whole();
    return write_state([this, origin = made_with()](Visitor& visit) mutable {
        visit("made_with", origin);
        const_cast<World*>(this)->fields(visit);
    });
}

void World::restore(std::span<const std::byte> bytes) {
    read_state(bytes, [this](Visitor& visit) {
        std::uint64_t origin = 0;
        visit("made_with", origin);
        require(origin == made_with(), "the state is of a world with other rules, content, size or seed");
        fields(visit);
    });
    rebuild();
}

} // namespace croft
