#include "faction_view.hpp"

#include <croft/things/kind_set.hpp>
#include <croft/view/gesture.hpp>
#include <croft/view/viewer.hpp>

namespace croft {

bool FactionView::can_see(ThingId thing) const {
    if (const ThingId holder = things_.holder(thing)) {
        return things_.is_worn(thing) || !is_anothers(holder);
    }
    const Form form = things_.kind(thing).form;
    return !is_anothers(thing) || (form != Form::item && form != Form::site);
}

SeenThing FactionView::thing(ThingId thing) const {
    SeenThing seen = SeenThing::of(things_, thing);
    // Another's building has a state that anyone could see, such as being on fire. Its people's state is their own.
    if (seen.holder ? is_anothers(seen.holder) : is_anothers(thing) && things_.kind(thing).form == Form::creature) {
        return seen;
    }
    for (Detail& detail : world_.details(thing)) {
        const auto stamp = detail.timer != nullptr ? detail.timer->stamp(thing) : std::nullopt;
        seen.gauges.push_back({std::string(detail.name), stamp ? 0 : std::llround(detail.value * Gauge::scale),
                               detail.is_flag, std::move(detail.text), stamp, detail.falls});
    }
    return seen;
}

std::vector<ThingId> FactionView::load(ThingId holder) const {
    std::vector<ThingId> items;
    for (const ThingId item : things_.held_by(holder)) {
        if (items.size() < SeenCell::most_things && can_see(item)) {
            items.push_back(item);
        }
    }
    return items;
}

SeenCell FactionView::cell(Cell cell, Area view) const {
    SeenCell seen{world_.map().terrain(cell), world_.map().cover(cell).barrier,
                  world_.rooms().climate(cell) == Climate::indoors, world_.marks(cell)};
    const auto add = [&](ThingId each) {
        if (seen.things.size() < SeenCell::most_things) {
            seen.things.push_back(thing(each));
        }
    };
    // A pile of one kind leaves room for whatever else is there.
    KindId pile;
    std::size_t in_pile = 0;
    things_.each_near(cell, 0, [&](ThingId each) {
        if (things_.kind(each).form == Form::creature || !can_see(each) ||
            things_.area(each).clipped(view).min != cell) {
            return;
        }
        if (std::exchange(pile, things_.kind_id(each)) != pile) {
            in_pile = 0;
        }
        if (++in_pile <= SeenCell::most_things / 2) {
            add(each);
            std::ranges::for_each(load(each), add);
        }
    });
    return seen;
}

Doing FactionView::doing(ThingId creature) const {
    Doing doing{.controlled = !is_anothers(creature) && world_.work().is_controlled(creature),
                .health = things_.health(creature),
                .size = static_cast<std::uint8_t>(things_.physique(creature).size)};
    const Job* job = world_.work().job(creature);
    if (job == nullptr) {
        return doing;
    }
    const ActionId id = job->steps[job->done].action;
    const Action& action = world_.work().actions()[id.index];
    const bool takes_time =
        job->progress > 0 || !action.skill.empty() || job->waits_since >= 0 || action.looks_every > 0;
    const Cell cell = things_.cell(creature);
    if (takes_time && job->heading.met_at(cell, world_.map(), things_.way(creature))) {
        doing.action = id;
        if (job->heading.cell != cell) {
            doing.facing = direction_of(job->heading.cell - cell);
        }
    }
    return doing;
}

bool FactionView::has_rival_workers() const {
    const KindSet workers = KindSet::workers(things_);
    return workers.units(faction_) < workers.units();
}

Inspection FactionView::inspect(ThingId id) const {
    if (!things_.alive(id) || !can_see(id)) {
        return {};
    }
    Inspection seen{.id = id, .cell = things_.cell(id), .title = things_.describe(id), .things = {thing(id)}};
    for (const ThingId item : load(id)) {
        seen.things.push_back(thing(item));
    }
    if (is_anothers(id)) {
        return seen;
    }
    seen.why = world_.why(id);
    // Components are raw state, and those of what is nobody's may hold any faction's plans for it.
    if (things_.owner(id) || !has_rival_workers()) {
        seen.components = world_.components(id);
    }
    if (const Job* job = world_.work().job(id)) {
        for (const Step& step : job->steps_left()) {
            seen.steps.push_back(world_.work().actions()[step.action.index].describe(step));
            if (step.claim.space) {
                seen.steps.back() += " (claimed)";
                seen.sketch.box(step.place.cell, 5);
            }
        }
        sketch_route(id, seen.sketch);
    }
    world_.sketch_thing(id, seen.sketch);
    return seen;
}

Person FactionView::person(ThingId pawn) const {
    const Job* job = world_.work().job(pawn);
    Person person{.id = pawn,
                  .name = std::string(things_.name(pawn)),
                  .job = std::string(job != nullptr ? world_.work().name_of(*job) : "idle"),
                  .cell = things_.cell(pawn),
                  .health = things_.health(pawn),
                  .kind = things_.kind_id(pawn)};
    for (Detail& detail : world_.details(pawn)) {
        person.gauges.push_back({std::string(detail.name), std::llround(detail.value) * Gauge::scale, detail.is_flag,
                                 std::move(detail.text)});
    }
    return person;
}

std::vector<Person> FactionView::people(int from, int count) const {
    std::vector<Person> people;
    if (count == 0) {
        return people;
    }
    const Workforce& work = world_.work();
    std::vector<WorkId> works;
    for (const std::string& name : work.work_names()) {
        works.push_back(work.work_named(name));
    }
    int passed = 0;
    for (std::size_t walker = 0; walker < world_.crowd().capacity() && std::ssize(people) < count; ++walker) {
        const ThingId pawn = things_.from_walker(WalkerId::at(walker));
        if (!pawn || !things_.kind(pawn).works || things_.owner(pawn) != faction_) {
            continue;
        }
        if (passed < from) {
            ++passed;
            continue;
        }
        people.push_back(person(pawn));
        for (const WorkId each : works) {
            people.back().priorities.push_back(static_cast<std::uint8_t>(work.priority(pawn, each)));
        }
    }
    return people;
}

bool FactionView::names_anothers_pawn(const Value& order, const OrderForm& form) const {
    const OrderForm::Blank* blank = pawn_blank(form);
    const Value* names = blank != nullptr ? order.find(blank->name) : nullptr;
    return names != nullptr && std::ranges::any_of(names->one_or_more(), [&](const Value& name) {
               const ThingId pawn = things_.named(name.text());
               return pawn && is_anothers(pawn);
           });
}

Preview FactionView::preview(const std::string& order, std::span<const OrderForm> forms) const {
    if (order.empty()) {
        return {};
    }
    const auto preview = catch_bad_input([&] {
        const Value table = parse_order(order);
        Command command = world_.read_order(table);
        // A rule answers as the pawn would see it.
        if (names_anothers_pawn(table, *find_form(forms, command.verb))) {
            return Preview{.objection = "it is another faction's"};
        }
        command.faction = faction_;
        return world_.preview(command);
    });
    return preview ? *preview : Preview{.objection = preview.error().cause};
}

/// The worker nearest the middle of the map may be a stray. So from there it moves, ten times over, to the mean of the
/// hundred nearest, which leads toward a crowd. If that has gone far, it takes a worker in the crowd.
Cell FactionView::middle_of_people() const {
    const KindSet workers = KindSet::workers(things_);
    const auto middle_of_nearest = [&](Cell from, std::size_t most) {
        const auto near = workers.nearest_few(from, 2 * max_map_side, most,
                                              [&](ThingId pawn) { return things_.owner(pawn) == faction_; });
        Cell sum;
        for (const ThingId pawn : near) {
            sum = sum + things_.cell(pawn);
        }
        const auto count = static_cast<int>(near.size());
        return count > 0 ? Cell{sum.x / count, sum.y / count} : from;
    };
    const Cell first = middle_of_nearest({world_.size().width / 2, world_.size().height / 2}, 1);
    Cell centre = first;
    for (int round = 0; round < 10; ++round) {
        centre = middle_of_nearest(centre, 100);
    }
    return steps_between(first, centre) <= chunk_side / 2 ? first : middle_of_nearest(centre, 1);
}

Cell FactionView::home() const {
    constexpr int working_range = 128;
    const Cell people = middle_of_people();
    const ThingId building = nearest_building(people, working_range);
    return building ? things_.cell(building) : people;
}

Welcome welcome_to(const World& world) {
    const Content& content = world.content();
    Welcome welcome{.size = world.size(),
                    .content = content.as_toml(),
                    .presentation = "all = " + content.presentation().declared.as_toml(),
                    .keys = content.keys(),
                    .numbering = content.numbering(),
                    .forms = world.forms(),
                    .works = world.work().work_names(),
                    .marks = world.mark_names(),
                    .pages = world.page_names(),
                    .timers = static_cast<int>(world.clocks().timers().size())};
    std::ranges::transform(world.work().actions(), std::back_inserter(welcome.actions), &Action::name);
    return welcome;
}

std::uint16_t pixel_at(const World& world, Cell cell) {
    for (const Form form : {Form::fixture, Form::floor}) {
        if (const ThingId thing = world.things().at(cell, form)) {
            return static_cast<std::uint16_t>(Patch::first_kind + world.things().kind_id(thing).index);
        }
    }
    return world.map().terrain(cell).index;
}

} // namespace croft
