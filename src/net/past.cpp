#include <croft/net/past.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

constexpr Tick kept_ticks = 24'000 + RecentPast::lead_in;
constexpr Tick past_snapshot_every = 6000;

} // namespace

std::unique_ptr<World> PastMoment::world_at(Tick wanted) const {
    auto world = or_throw(World::create(definition));
    world->restore(*snapshot);
    for (const auto& [given_at, command] : orders) {
        while (world->tick() < std::min(given_at, wanted)) {
            world->step();
        }
        // One that was refused is refused again.
        if (given_at <= wanted) {
            std::ignore = world->apply(command);
        } else {
            std::ignore = world->order(command, given_at);
        }
    }
    while (world->tick() < wanted) {
        world->step();
    }
    return world;
}

bool RecentPast::suits(const World& world) {
    return world.things().size() <= most_things && KindSet::workers(world.things()).units() <= most_people;
}

PastMoment RecentPast::present(const World& world) {
    return {world.definition(), world.tick(), std::make_shared<const Bytes>(world.snapshot())};
}

void RecentPast::follow(const World& world) {
    if (world.tick() < next_snapshot_) {
        return;
    }
    next_snapshot_ = world.tick() + past_snapshot_every;
    if (!suits(world)) {
        moments_.clear();
        return;
    }
    moments_.push_back(present(world));
    while (moments_.size() > 1 && moments_[1].tick + kept_ticks <= world.tick()) {
        moments_.pop_front();
    }
}

void RecentPast::note(const World& world, const Command& command) {
    if (!moments_.empty()) {
        moments_.back().orders.emplace_back(world.tick(), command);
    }
}

std::optional<Tick> RecentPast::first_tick() const {
    return moments_.empty() ? std::nullopt : std::optional(moments_.front().tick);
}

std::optional<PastMoment> RecentPast::moment_for(Tick tick, Tick end) const {
    std::optional<PastMoment> found;
    for (const PastMoment& moment : moments_) {
        if (!found || moment.tick <= tick) {
            found = moment;
        } else {
            found->orders.append_range(moment.orders);
        }
    }
    if (found) {
        std::erase_if(found->orders, [&](const auto& order) { return order.first >= end; });
    }
    return found;
}

} // namespace croft
