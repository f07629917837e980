#include "seeing.hpp"

#include <croft/things/kind_set.hpp>

namespace croft {

SeenThing see_thing(const World& world, ThingId thing) {
    const Things& things = world.things();
    SeenThing seen{thing,
                   things.kind_id(thing),
                   things.count(thing),
                   things.health(thing),
                   things.holder(thing),
                   std::string(things.name(thing))};
    for (Detail& detail : world.details(thing)) {
        const auto stamp = detail.timer != nullptr ? detail.timer->stamp(thing) : std::nullopt;
        seen.gauges.push_back({std::string(detail.name), stamp ? 0 : std::llround(detail.value * Gauge::scale),
                               detail.is_flag, std::move(detail.text), stamp, detail.falls});
    }
    return seen;
}

SeenCell see_cell(const World& world, Cell cell) {
    const Things& things = world.things();
    SeenCell seen{world.map().terrain(cell), world.map().cover(cell).barrier,
                  world.rooms().climate(cell) == Climate::indoors, world.marks(cell)};
    const auto add = [&](ThingId thing) {
        if (seen.things.size() < SeenCell::most_things) {
            seen.things.push_back(see_thing(world, thing));
        }
    };
    const Index& index = things.index();
    for (Index::Key first = index.first_at(cell); first != Index::none; first = index.next_sort(first)) {
        const bool stays = things.kind(things.from_key(first)).form != Form::creature;
        // A pile leaves room for whatever stands under it.
        std::size_t room = SeenCell::most_things / 2;
        for (Index::Key key = first; stays && key != Index::none && room-- > 0; key = index.next(key)) {
            add(things.from_key(key));
            std::ranges::for_each(things.held_by(things.from_key(key)), add);
        }
    }
    return seen;
}

Doing see_doing(const World& world, ThingId creature) {
    const Things& things = world.things();
    Doing doing{.controlled = world.work().is_controlled(creature), .health = things.health(creature)};
    const Job* job = world.work().job(creature);
    const Cell cell = things.cell(creature);
    // A step that takes no time is not worth telling of.
    if (job != nullptr &&
        (job->progress > 0 || !world.work().actions()[job->steps[job->done].action.index].skill.empty() ||
         job->waits_since >= 0 || world.work().actions()[job->steps[job->done].action.index].looks_every > 0) &&
        job->heading.met_at(cell, world.map(), things.kind(creature).way)) {
        doing.action = job->steps[job->done].action;
        doing.facing = job->heading.cell != cell ? direction_of(job->heading.cell - cell) : doing.facing;
    }
    return doing;
}

Welcome see_world(const World& world) {
    Welcome welcome{.size = world.size(),
                    .content = world.content().as_toml(),
                    .keys = world.content().keys(),
                    .numbering = world.content().numbering(),
                    .forms = world.forms(),
                    .works = world.work().work_names(),
                    .marks = world.mark_names(),
                    .overlays = overlay_names(world),
                    .timers = static_cast<int>(world.clocks().timers().size())};
    std::ranges::transform(world.work().actions(), std::back_inserter(welcome.actions), &Action::name);
    return welcome;
}

std::uint16_t see_pixel(const World& world, Cell cell) {
    for (const Form form : {Form::fixture, Form::floor}) {
        if (const ThingId thing = world.things().at(cell, form)) {
            return static_cast<std::uint16_t>(Patch::first_kind + world.things().kind_id(thing).index);
        }
    }
    return world.map().terrain(cell).index;
}

Inspection inspect(const World& world, ThingId thing) {
    const Things& things = world.things();
    if (!things.alive(thing)) {
        return {};
    }
    Inspection seen{.id = thing,
                    .cell = things.cell(thing),
                    .title = things.describe(thing),
                    .why = world.why(thing),
                    .things = {see_thing(world, thing)},
                    .components = world.components(thing)};
    for (const ThingId item :
         things.held_by(thing).first(std::min(things.held_by(thing).size(), SeenCell::most_things))) {
        seen.things.push_back(see_thing(world, item));
    }
    if (const Job* job = world.work().job(thing)) {
        for (const Step& step : job->steps_left()) {
            seen.steps.push_back(world.work().actions()[step.action.index].describe(step) +
                                 (step.claim.space ? " (claimed)" : ""));
            if (step.claim.space) {
                seen.sketch.box(step.place.cell, 5);
            }
        }
        sketch_route(world, thing, seen.sketch);
    }
    world.sketch_thing(thing, seen.sketch);
    return seen;
}

void sketch_route(const World& world, ThingId creature, Sketch& sketch) {
    Cell from = world.things().cell(creature);
    const Route route = world.crowd().route_of(world.things().walker(creature));
    for (auto step = route.begin(); step != route.end();) {
        Cell to = from;
        for (const Direction straight = *step; step != route.end() && *step == straight; ++step) {
            to = to + offsets[straight];
        }
        sketch.line(std::exchange(from, to), to, 0);
    }
}

std::vector<Person> see_people(const World& world, int from, int count) {
    const Things& things = world.things();
    std::vector<Person> people;
    std::vector<WorkId> works;
    std::ranges::transform(count > 0 ? world.work().work_names() : Keys{}, std::back_inserter(works),
                           [&](const std::string& name) { return world.work().work_named(name); });
    for (std::size_t walker = 0; walker < world.crowd().capacity() && std::ssize(people) < count; ++walker) {
        const ThingId pawn = things.from_walker(WalkerId::at(walker));
        if (!pawn || !things.kind(pawn).works || from-- > 0) {
            continue;
        }
        const Job* job = world.work().job(pawn);
        Person& person = people.emplace_back(pawn, std::string(things.name(pawn)),
                                             std::string(job != nullptr ? world.work().name_of(*job) : "idle"),
                                             things.cell(pawn), things.health(pawn));
        for (const WorkId work : works) {
            person.priorities.push_back(static_cast<std::uint8_t>(world.work().priority(pawn, work)));
        }
    }
    return people;
}

} // namespace croft
