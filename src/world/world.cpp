// Making a world and running it. Looking at it is in inspection.cpp.
#include "registry.hpp"

#include <chrono>

namespace croft {
namespace {

Map ground_of(const Layout& layout, const Content& content) {
    std::vector<Terrain> terrains;
    for (const TerrainKind& kind : content.terrains()) {
        terrains.push_back(kind.terrain);
    }
    if (layout.letters.empty()) {
        return {layout.size, std::move(terrains), content.lettered('.').terrain, content.passage()};
    }
    return {layout.size, std::move(terrains),
            [&](Cell cell) { return content.lettered(layout.letters[layout.size.index(cell)]).terrain; },
            content.passage()};
}

Result<> check_layout(const Layout& layout, const Content& content) {
    if (!layout.size.valid()) {
        return refuse(concat("a map is from 1 to ", max_map_side, " cells a side, not ", layout.size.width, " by ",
                             layout.size.height));
    }
    if (layout.size.levels() > 1) {
        return refuse("a world has one level");
    }
    if (!layout.letters.empty() && layout.letters.size() != layout.size.cell_count()) {
        return refuse("the layout needs one letter for each cell");
    }
    std::int64_t things = 0;
    for (const char letter : layout.letters) {
        if (!content.lettered(letter).terrain) {
            return refuse(concat("the map has the letter ", in_quotes({&letter, 1}), ", which stands for nothing"));
        }
        if (content.lettered(letter).kind) {
            ++things;
        }
    }
    if (things > max_things) {
        return refuse(concat("the map has ", things, " things on it; the limit is ", max_things));
    }
    return {};
}

} // namespace

/// What there is to do about a run of changes.
struct alignas(64) World::SiftedChanges {
    static constexpr std::size_t run = 128;

    struct Call {
        const Change* change = nullptr;
        const ChangeReactions::React* react = nullptr; ///< null for the jobs to follow it
    };

    std::vector<Cell> buried;
    std::vector<Call> calls;
};

Result<std::unique_ptr<World>> World::create(const WorldDef& def) {
    return catch_bad_input([&] {
        auto content = def.content ? def.content : std::make_shared<const Content>(or_throw(content_for(def.rules)));
        or_throw(check_layout(def.layout, *content));
        std::unique_ptr<World> world(new World(def, std::move(content)));
        world->rules_ = def.rules;
        world->install(def.rules);
        world->furnish(def.layout);
        return world;
    });
}

World::World(const WorldDef& def, std::shared_ptr<const Content> content)
    : content_(std::move(content)), seed_(def.seed), left_out_(def.left_out), threads_(def.threads),
      navigator_(ground_of(def.layout, *content_)), crowd_(navigator_), things_(*content_, navigator_.map(), crowd_),
      rooms_(navigator_, things_), clocks_(things_, rooms_, seed_), work_(navigator_, crowd_, things_),
      registry_(std::make_unique<Registry>()) {}

World::~World() = default;

void World::furnish(const Layout& layout) {
    for (int y = 0; !layout.letters.empty() && y < layout.size.height; ++y) {
        for (int x = 0; x < layout.size.width; ++x) {
            const KindId kind = content_->lettered(layout.letters[layout.size.index({x, y})]).kind;
            if (kind && !things_.fits(kind, {x, y})) {
                throw BadInput(
                    {concat("the ", (*content_)[kind].name, " at ", Cell{x, y}, " cannot be on bare ground")});
            }
            if (kind) {
                things_.create(kind, {x, y}, 1, "placed", {.owner = (*content_)[kind].faction});
            }
        }
        // Settling seldom lets the zones take a maze in one pass; settling at all keeps the logs small.
        if (y % 1024 == 1023) {
            settle();
        }
    }
    settle();
}

void* World::find_state(const void* type) const {
    const auto found = registry_->state_by_type.find(type);
    return found != registry_->state_by_type.end() ? found->second : nullptr;
}

/// Holds back what a callback throws, so that the others still hear of what has happened.
void World::attempt(auto&& callback) {
    try {
        callback();
    } catch (...) {
        if (!fault_) {
            fault_ = std::current_exception();
        }
    }
}

std::function<void(Cell)> World::guarded(std::function<void(Cell)> react) {
    return [this, react = std::move(react)](Cell cell) { attempt([&] { react(cell); }); };
}

/// The outermost of the nested calls throws what was held back.
void World::finish_before_throwing(auto&& work) {
    if (in_call_) {
        work();
        return;
    }
    in_call_ = true;
    attempt(work);
    in_call_ = false;
    if (fault_) {
        std::rethrow_exception(std::exchange(fault_, nullptr));
    }
}

void World::require_whole() const {
    require(!half_stepped_, "the world is in the middle of a tick, or a fault has left it there");
}

Result<> World::apply(const Command& command) {
    constexpr std::size_t most_senders = 1024;
    if (command.sender != 0) {
        if (senders_.size() >= most_senders && !senders_.contains(command.sender)) {
            senders_.erase(std::ranges::min_element(senders_, {}, [](const auto& entry) { return entry.second; }));
        }
        senders_[command.sender] = {tick_, command.number};
    }
    const Result<FactionId> faction = check(command).and_then([&] { return acting_faction_for(command); });
    Result<> result = faction.and_then([&](FactionId giver) { return check_locks(command, giver); });
    if (result) {
        const auto acting = acting_for(*faction);
        finish_before_throwing([&] {
            for (const auto& handler : registry_->verbs.at(command.verb).handlers) {
                if (result) {
                    attempt([&] { result = handler(command); });
                }
            }
            // Not between handlers, or one rule's reaction could put back what the order has just withdrawn for
            // another.
            settle();
        });
    }
    return result;
}

void World::timed(std::string_view part, auto&& work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = timings_ ? Clock::now() : Clock::time_point{};
    work();
    settle();
    if (timings_) {
        auto total = timings_->find(part);
        if (total == timings_->end()) {
            total = timings_->emplace(part, 0).first;
        }
        total->second += std::chrono::duration<double>(Clock::now() - start).count();
    }
}

std::map<std::string, double> World::take_timings(bool go_on) {
    const auto taken = std::exchange(timings_, std::nullopt).value_or({});
    if (go_on) {
        timings_.emplace();
    }
    return {taken.begin(), taken.end()};
}

void World::observe(const std::function<void(Cell, bool)>& observer) {
    observer_ = observer;
    things_.observe(observer);
}

void World::carry_out_due_orders() {
    refusals_.clear();
    while (!pending_.empty() && pending_.begin()->first.first <= tick_) {
        const auto due = pending_.extract(pending_.begin());
        if (const auto result = apply(due.mapped()); !result) {
            refusals_.push_back({due.key().second, result.error().cause});
        }
    }
}

void World::step() {
    const auto run = [&](Phase phase) {
        for (const auto& [rule, system] : registry_->systems[std::to_underlying(phase)]) {
            timed(rule, [&] { attempt(system); });
        }
    };
    require_whole();
    const auto nobody = acting_for({});
    finish_before_throwing([&] {
        settle();
        half_stepped_ = true;
        carry_out_due_orders();
        run(Phase::early);
        timed("walking", [&] {
            crowd_.step(threads_);
            things_upkeep_.follow_crowd(threads_);
            clocks_.follow(crowd_);
        });
        timed("jobs", [&] { work_upkeep_.do_jobs(threads_); });
        run(Phase::late);
        timed("clocks", [&] { clocks_.advance(threads_, [this] { settle(); }); });
        timed("finding work", [&] { work_upkeep_.give_out_work(threads_, [this] { settle(); }); });
        if (chronicle_.is_sample_due(tick_)) {
            chronicle_.sample(things_, tick_);
        }
        ++tick_;
        half_stepped_ = false;
    });
}

void World::announce(std::string kind, std::string text, std::optional<Cell> cell) {
    announce_to(things_.acting(), std::move(kind), std::move(text), cell);
}

void World::announce(std::string kind, std::string text, ThingId about) {
    announce_to(things_.owner(about), std::move(kind), std::move(text), things_.cell(about));
}

void World::announce_to(FactionId faction, std::string kind, std::string text, std::optional<Cell> cell) {
    if (events_.size() == kept_events) {
        events_.pop_front();
    }
    events_.push_back({std::move(kind), std::move(text), cell, tick_, faction});
    ++event_count_;
    // What a host program announces by itself is in no journal, and so must not change the state.
    if (in_call_) {
        Event line = events_.back();
        if (line.cell && !size().contains(*line.cell)) {
            line.cell.reset();
        }
        chronicle_.note(std::move(line));
    }
}

void World::settle() {
    if (!settling_ && (things_upkeep_.has_changes() || !map().edits().empty() || work_upkeep_.has_touches())) {
        settle_now();
    }
}

void World::settle_now() {
    finish_before_throwing([&] {
        settling_ = true;
        try {
            settle_fully();
        } catch (...) {
            settling_ = false;
            throw;
        }
        settling_ = false;
    });
}

void World::settle_fully() {
    const auto nobody = acting_for({});
    for (;;) {
        if (!map().edits().empty()) {
            follow_map();
        } else if (things_upkeep_.has_changes()) {
            follow_changes();
        } else if (work_upkeep_.has_touches()) {
            follow_touches();
        } else {
            return;
        }
    }
}

void World::follow_touches() {
    std::function<void(Cell)> see;
    if (observer_) {
        see = [this](Cell cell) { observer_(cell, false); };
    }
    work_upkeep_.refresh_touched(threads_, see);
}

/// Whether it leaves something where it cannot be, such as the drops of what lay under a wall.
bool World::buries(const Change& change) const {
    // A creature that has changed sides may be standing in what is now another's door.
    if (change.what == Change::What::reowned) {
        return content()[change.kind].form == Form::creature;
    }
    return change.what == Change::What::arrived && content()[change.kind].form == Form::item &&
           !map().open(change.cell, any_walker);
}

void World::sift_changes(std::size_t run) {
    SiftedChanges& sifted = sifted_[run];
    sifted.buried.clear();
    sifted.calls.clear();
    const auto rest = std::span(changes_).subspan(run * SiftedChanges::run);
    const auto changes = rest.first(std::min(rest.size(), SiftedChanges::run));
    for (const Change& change : changes) {
        work_.claims().prefetch(change.thing.index);
    }
    for (const Change& change : changes) {
        if (buries(change) && (sifted.buried.empty() || sifted.buried.back() != change.cell)) {
            sifted.buried.push_back(change.cell);
        }
        if (work_upkeep_.concerns_jobs(change)) {
            sifted.calls.push_back({&change});
        }
        registry_->on_change.each_for(change, [&](const auto& react) { sifted.calls.push_back({&change, &react}); });
    }
}

/// The threads find the few changes that concern anyone, and those are then followed in order.
void World::follow_changes() {
    things_upkeep_.take_changes(changes_);
    work_upkeep_.touch(changes_);
    const std::size_t runs = (changes_.size() + SiftedChanges::run - 1) / SiftedChanges::run;
    sifted_.resize(std::max(sifted_.size(), runs));
    threads_.for_each(runs, 1, [this](std::size_t run, int) { sift_changes(run); });
    const auto all_sifted = std::span(sifted_).first(runs);

    std::vector<Cell> buried;
    for (const SiftedChanges& sifted : all_sifted) {
        buried.append_range(sifted.buried);
    }
    if (!buried.empty()) {
        things_upkeep_.clear_blocked(buried);
    }
    for (const SiftedChanges& sifted : all_sifted) {
        for (const SiftedChanges::Call call : sifted.calls) {
            if (call.react != nullptr) {
                attempt([&] { (*call.react)(*call.change); });
            } else {
                work_upkeep_.follow(*call.change);
            }
        }
    }
}

void World::follow_map() {
    const auto edits = navigator_.update();
    std::vector<Cell> altered;
    for (const Map::Edit edit : edits) {
        work_.touch(edit.cell);
        if (edit.ways_changed) {
            altered.push_back(edit.cell);
            for (const Cell side : sides) {
                if (size().contains(edit.cell + side)) {
                    work_.touch(edit.cell + side);
                }
            }
        }
    }
    if (!altered.empty()) {
        const auto reclimated = rooms_.update(altered);
        clocks_.follow(reclimated);
        if (observer_) {
            for (const Cell cell : reclimated) {
                observer_(cell, false);
            }
        }
        things_upkeep_.clear_blocked(altered);
        work_upkeep_.follow_zones(threads_);
    }
    for (const auto& react : registry_->on_edit) {
        for (const Map::Edit edit : edits) {
            attempt([&] { react(edit); });
        }
    }
}

} // namespace croft
