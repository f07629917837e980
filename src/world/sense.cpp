// The checks for nonsense that hold whatever the rules are, and the waiting that turns a suspicion into a finding.
#include "habits.hpp"
#include "registry.hpp"

#include <ranges>

namespace croft {
namespace {

/// A look costs time for each cell, so a great map gets fewer.
Tick ticks_between_looks(Size size) {
    return std::clamp<Tick>(static_cast<Tick>(size.cell_count() / 2000), 250, 2000);
}

/// Asking every cell and thing for its reason is slow, so on a large map each look takes one part of them in turn, and
/// whatever was suspected at the last.
struct Part {
    int turn = 0;
    int turns = 1;
    std::vector<std::pair<ThingId, Cell>> suspected{};

    bool has(std::uint32_t number) const { return static_cast<int>(number % turns) == turn; }
};

int parts_of(Size size) {
    return static_cast<int>(std::clamp<std::size_t>(size.cell_count() / 32'768, 1, 16));
}

void suspect_hoarders(Lookout& lookout) {
    const Things& things = lookout.world().things();
    for (const ThingId pawn : lookout.idlers()) {
        if (const auto cargo = things.cargo(pawn); !cargo.empty()) {
            lookout.suspect({.sort = "hoarding",
                             .thing = pawn,
                             .text = concat(things.describe(pawn), " idles, and holds ", things.count(cargo[0]), " ",
                                            things.kind(cargo[0]).name, " that nobody else can use")});
        }
    }
}

/// Holds the reasons that the workforce gives for any rule's waiting work against the workers of one faction.
class ReasonCheck {
public:
    ReasonCheck(Lookout& lookout, FactionId faction)
        : lookout_(lookout), world_(lookout.world()), things_(world_.things()), faction_(faction) {
        // Those of one kind in one zone are as good as each other.
        std::set<std::pair<ZoneId, KindId>> seen;
        for (const ThingId pawn : lookout.workers()) {
            if (things_.owner(pawn) == faction &&
                seen.emplace(world_.work().zone_of(pawn), things_.kind_id(pawn)).second) {
                workers_.push_back(pawn);
            }
        }
        seen.clear();
        for (const ThingId pawn : lookout.idlers()) {
            if (things_.owner(pawn) == faction && declines_nothing(pawn) &&
                seen.emplace(world_.work().zone_of(pawn), things_.kind_id(pawn)).second) {
                idlers_.push_back(pawn);
            }
        }
    }

    void run(const Part& part) {
        if (workers_.empty()) {
            return;
        }
        const auto acting = world_.acting_for(faction_);
        for (const ThingId site : lookout_.sites()) {
            if (things_.owner(site) == faction_) {
                check_site(site);
            }
        }
        const Area map = world_.size().area();
        for (int y = part.turn; y <= map.max.y; y += part.turns) {
            Area{{0, y, map.min.z}, {map.max.x, y, map.max.z}}.each([&](Cell cell) { check_if_marked(cell); });
        }
        things_.each([&](ThingId thing) {
            if (part.has(thing.index)) {
                check_if_waiting(thing);
            }
        });
        for (const auto& [thing, cell] : part.suspected) {
            if (!thing && !part.has(cell.y)) {
                check_if_marked(cell);
            } else if (things_.alive(thing) && !part.has(thing.index)) {
                check_if_waiting(thing);
            }
        }
    }

private:
    void check_if_marked(Cell cell) {
        if (world_.marks(cell) != 0) {
            check({.cell = cell}, Area::of(cell), world_.why(cell));
        }
    }

    /// One who belies a reason that says that everyone is busy; or none. It may add that some are too far off.
    ThingId idler_against(const std::string& why, Area area) const {
        const bool allows_far = why.contains("or too far off");
        for (const ThingId pawn : allows_far ? lookout_.idlers() : idlers_) {
            const bool is_excused = allows_far && (octile(things_.cell(pawn), area.min) > commute ||
                                                   things_.owner(pawn) != faction_ || !declines_nothing(pawn));
            if (!is_excused && lookout_.can_reach(pawn, area)) {
                return pawn;
            }
        }
        return {};
    }

    bool declines_nothing(ThingId pawn) const {
        const Workforce& work = world_.work();
        return std::ranges::all_of(work_names_, [&](const std::string& name) {
            const WorkId each = work.work_named(name);
            return work.priority(pawn, each) > 0 || work.board(each).shelves(work.zone_of(pawn)).empty();
        });
    }

    void check_site(ThingId site) {
        const std::string why = world_.why(site);
        if (why.empty() && world_.why(things_.cell(site)).empty()) {
            lookout_.suspect({.sort = "unexplained",
                              .thing = site,
                              .text = things_.describe(site) + " does not get on, and gives no reason",
                              .progress = Lookout::state_of(world_, things_.cell(site))});
        }
        check({.thing = site}, things_.area(site), why);
    }

    /// Loose items and the faction's own buildings can wait for work with no mark on their cells.
    void check_if_waiting(ThingId thing) {
        const Form form = things_.kind(thing).form;
        const bool is_own_building = form == Form::fixture && things_.owner(thing) == faction_;
        const bool is_loose = form == Form::item && !things_.holder(thing) && may_use(faction_, things_.owner(thing));
        if (!idlers_.empty() && (is_own_building || is_loose)) {
            check({.thing = thing}, things_.area(thing), world_.why(thing));
        }
    }

    void check(Suspicion about, Area area, const std::string& why) {
        const auto object = [&](ThingId witness, std::string_view fact) {
            about.sort = "untrue";
            about.text = concat(about.thing ? things_.describe(about.thing) : concat("the order at ", about.cell),
                                " says \"", why, "\", but ", things_.describe(witness), fact);
            about.progress = witness.number();
            lookout_.suspect(about);
        };
        if (why.empty()) {
            return;
        }
        if (const ThingId idler =
                why.contains("everyone who could do it is busy") ? idler_against(why, area) : ThingId{}) {
            object(idler, " idles");
            return;
        }
        for (const ThingId pawn : workers_) {
            if (why.contains(concat("no ", things_.kind(pawn).name, " can reach it")) &&
                lookout_.can_reach(pawn, area)) {
                object(pawn, " can get there");
                return;
            }
        }
    }

    Lookout& lookout_;
    const World& world_;
    const Things& things_;
    FactionId faction_;
    Keys work_names_ = world_.work().work_names();
    std::vector<ThingId> workers_;
    std::vector<ThingId> idlers_;
};

} // namespace

Sense::Sense(World& world) : world_(world), habits_(std::make_unique<Habits>(world)) {
    require(!world.work_upkeep_.on_thinking, "a world can have one Sense at a time");
    world.work_upkeep_.on_thinking = [this](ThingId creature) { habits_->note_free(creature); };
}

Sense::~Sense() {
    world_.work_upkeep_.on_thinking = nullptr;
}

void Sense::watch() {
    if (world_.tick() >= next_look_) {
        next_look_ = world_.tick() + ticks_between_looks(world_.size());
        look();
    }
    for (const Suspicion& circling : habits_->follow_jobs()) {
        report(circling);
    }
}

Sense::Matter Sense::matter_of(const Suspicion& suspicion) {
    return {suspicion.sort, suspicion.thing, suspicion.thing ? Cell{} : suspicion.cell};
}

void Sense::look() {
    Lookout lookout(world_);
    habits_->look(lookout);
    suspect_hoarders(lookout);
    Part part{.turns = parts_of(world_.size())};
    part.turn = static_cast<int>(world_.tick() / ticks_between_looks(world_.size()) % part.turns);
    for (const auto& [sort, thing, cell] : waits_ | std::views::keys) {
        if (sort == "untrue") {
            part.suspected.emplace_back(thing, cell);
        }
    }
    for (FactionId faction{0}; faction.index < world_.content().factions().size(); ++faction.index) {
        ReasonCheck(lookout, faction).run(part);
    }
    for (const auto& check : world_.registry_->sense_checks) {
        check(lookout);
    }
    std::map<Matter, Wait> waits;
    for (const Suspicion& suspicion : lookout.suspicions()) {
        const Matter matter = matter_of(suspicion);
        const auto before = waits_.find(matter);
        const bool goes_on = before != waits_.end() && before->second.progress == suspicion.progress;
        const Wait wait = goes_on ? before->second : Wait{world_.tick(), suspicion.progress};
        waits.emplace(matter, wait);
        if (world_.tick() - wait.since >= suspicion.patience) {
            report(suspicion);
        }
    }
    waits_ = std::move(waits);
}

void Sense::report(const Suspicion& suspicion) {
    if (found_.size() < most_found && reported_.insert(matter_of(suspicion)).second) {
        const Cell cell = suspicion.thing ? world_.things().cell(suspicion.thing) : suspicion.cell;
        found_.push_back({world_.tick(), suspicion.sort, suspicion.text, cell});
    }
}

} // namespace croft
