#include "ruling.hpp"

#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

/// Of one kind of work, on the shelves that a faction's people take work from.
struct Waiting {
    std::int64_t places = 0;
    const Shelf* longest = nullptr;
};

Waiting waiting_for(const World& world, WorkId work, ZoneId zone) {
    Waiting waiting;
    world.work().board(work).each_shelf(zone, [&](const Shelf& shelf) {
        if (!world.work().is_worth_naming(work, shelf.topic)) {
            return;
        }
        waiting.places += static_cast<std::int64_t>(shelf.cells.size());
        if (waiting.longest == nullptr || shelf.cells.size() > waiting.longest->cells.size()) {
            waiting.longest = &shelf;
        }
    });
    return waiting;
}

std::vector<PageRow> rows_of_waiting_work(const World& world, const KindSet& people, const Keys& left_out) {
    const Things& things = world.things();
    const Cell middle{world.size().width / 2, world.size().height / 2};
    const ThingId someone = people.nearest(middle, 2 * max_map_side,
                                           [&](ThingId person) { return things.owner(person) == world.faction(); });
    if (!someone) {
        return {};
    }
    std::multimap<std::int64_t, PageRow, std::greater<>> by_places;
    for (const std::string& name : world.work().work_names()) {
        const WorkId work = world.work().work_named(name);
        const auto [places, longest] = waiting_for(world, work, world.work().zone_of(someone));
        if (longest == nullptr || std::ranges::contains(left_out, name)) {
            continue;
        }
        const Cell place = longest->cells.nearest<Walk>(middle, any_distance).value();
        by_places.emplace(places,
                          PageRow{.heading = name,
                                  .text = concat("at ", counted(places, "place"), ": ",
                                                 world.work().why_waiting(work, {place, true}, longest->topic), "."),
                                  .buttons = {{.label = "show", .place = place}}});
    }
    std::vector<PageRow> rows{{by_places.empty() ? "no work is waiting" : "where work waits"}};
    for (auto& [places, row] : by_places) {
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace

void install_waiting_work(Setup& setup) {
    const World& world = setup.world();
    setup.page("town",
               [&world, &people = setup.needed<Lives>().people(),
                left_out = names_under(world.content().section("ruling").allow({"never_waits"}), "never_waits")] {
                   return rows_of_waiting_work(world, people, left_out);
               });
}

} // namespace croft
