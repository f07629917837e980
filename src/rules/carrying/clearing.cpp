#include <croft/rules/clearing.hpp>
#include <croft/rules/forestry.hpp>
#include <croft/rules/mining.hpp>

namespace croft {

Clearing::Clearing(Setup& setup, const Carrying& carrying)
    : world_(setup.world()), things_(world_.things()), carrying_(carrying), ground_(world_.size()),
      verges_(world_.work().add_board("verges", verge_offers())) {
    const auto is_littered = [this](Cell cell, Way way) {
        return is_to_clear(cell) && faction_at(cell) == faction_of(way) && has_spare(cell);
    };
    Offers offers = Offers::where(is_littered, [this] { return reserved_cells_ == 0; });
    offers.only_near = [this](Cell cell) { return ground_.used_near(cell); };
    offers.depends_on = Interest{};
    offers.only_on = Form::item;
    id_ = world_.work().add_work(carrying_off("clear", 3, offers, [](KindId, Cell) { return true; }));
    mind_hearths(setup);
    const auto is_obstructed = [this](Cell cell) { return (is_to_clear(cell) || is_hot(cell)) && obstruction(cell); };
    setup.on_touch({.kinds = KindSet(things_, "gather")}, is_obstructed, [this](Cell cell) {
        if (is_to_clear(cell)) {
            mark_obstruction(cell, faction_at(cell));
        }
        if (is_hot(cell)) {
            mark_kindling(cell);
        }
    });
    setup.explain_thing([this](ThingId thing) {
        const Cell cell = things_.cell(thing);
        const bool waits = is_to_clear(cell) && things_.is_open_to_view(faction_at(cell)) && !things_.holder(thing) &&
                           carrying_.is_spare(thing);
        return waits ? "in the way, but " + world_.work().why_waiting(id_, {cell}, 0) : "";
    });
}

/// Work that carries the `wanted` items of the cells on offer to the nearest verge.
Work Clearing::carrying_off(std::string name, int priority, Offers offers, Wanted wanted) const {
    return {
        .name = std::move(name),
        .priority = priority,
        .offers = std::move(offers),
        .obstacle =
            [this](Topic, ZoneId zone) {
                return verges_.shelf(zone, 0) != nullptr ? "" : "there is no free ground to carry it to";
            },
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .plan = [this, wanted = std::move(wanted)](const Offer& offer) { return plan(offer, wanted); },
    };
}

Clearing::User Clearing::add_user() {
    require(users_ < 8, "eight rules can reserve ground");
    return {users_++};
}

void Clearing::set(User user, Cell cell, Ground ground, FactionId faction) {
    if (ground == Ground::to_clear && faction != faction_at(cell)) {
        factions_.edit(cell) = faction.index;
        world_.work().touch(cell);
    }
    const unsigned before = ground_[cell];
    const unsigned after = (before & ~(3U << 2 * user.index)) | unsigned{std::to_underlying(ground)} << 2 * user.index;
    if (after == before) {
        return;
    }
    ground_.edit(cell) = static_cast<std::uint16_t>(after);
    world_.work().touch(cell);
    if (before != 0 && after != 0) {
        return;
    }
    reserved_cells_ += before == 0 ? 1 : -1;
    touch_with_sides(cell);
}

/// Whether a cell is a verge depends on those at its sides.
void Clearing::touch_with_sides(Cell cell) {
    world_.work().touch(cell);
    for (const Cell side : sides) {
        if (world_.size().contains(cell + side)) {
            world_.work().touch(cell + side);
        }
    }
}

ThingId Clearing::obstruction(Cell cell) const {
    const ThingId standing = things_.at(cell, Form::fixture);
    const Forestry* forestry = standing ? world_.state<Forestry>() : nullptr;
    return forestry != nullptr && forestry->can_gather(things_.kind_id(standing)) ? standing : ThingId{};
}

void Clearing::mark_obstruction(Cell cell, FactionId faction) {
    if (obstruction(cell)) {
        const auto acting = world_.acting_for(faction);
        or_throw(world_.apply(Chop{Area::of(cell)}));
        or_throw(world_.apply(Mine{Area::of(cell)}));
    }
}

/// Another faction's items are moved too, and stay its own.
bool Clearing::has_spare(Cell cell) const {
    bool found = false;
    things_.each_item_kind_at(cell, [&](KindId kind) { found = found || carrying_.spare().find(cell, kind); });
    return found;
}

Offers Clearing::verge_offers() const {
    Offers offers = Offers::where([this](Cell cell, Way way) { return is_verge(cell, way); },
                                  [this] { return reserved_cells_ == 0 && hot_.empty(); });
    offers.depends_on = Interest{};
    offers.only_near = [this](Cell cell) {
        const Cell corner = chunk_corner(cell);
        const auto is_used_towards = [&](Cell side) {
            const Cell next = corner + Cell{side.x * chunk_side, side.y * chunk_side};
            return world_.size().contains(next) && ground_.used_near(next);
        };
        return ground_.used_near(corner) || std::ranges::any_of(sides, is_used_towards) ||
               is_hot_in(chunk_area(corner).grown(1));
    };
    return offers;
}

bool Clearing::is_verge(Cell cell, Way way) const {
    const auto is_kept_clear = [&](Cell each) { return ground_[each] != 0 || is_hot(each); };
    return !is_kept_clear(cell) && world_.map().open(cell, any_walker) && std::ranges::any_of(sides, [&](Cell side) {
        return world_.map().open(cell + side, way) && is_kept_clear(cell + side);
    });
}

Job Clearing::plan(const Offer& offer, const Wanted& wanted) const {
    Job job{.uses_hands = true};
    int room = things_.carries(offer.pawn);
    const auto wants_more = [&] { return room > 0 && job.steps.size() < Carrying::most_stops; };
    for (std::optional<Cell> cell = offer.cell; cell;) {
        const auto take = [&](ThingId thing) {
            job.steps.push_back(
                carrying_.pick_up(thing, std::min(room, world_.work().claims().unclaimed(things_, thing))));
            room -= job.steps.back().amount.count;
            return !wants_more();
        };
        things_.each_item_kind_at(*cell, [&](KindId kind) {
            if (wants_more() && wanted(kind, *cell)) {
                carrying_.spare().find(*cell, kind, take);
            }
        });
        cell = wants_more() ? offer.shelf.cells.nearest<Walk>(*cell, Carrying::next_stop,
                                                              NewAndNear{world_.map(), job.steps, *cell, offer.way})
                            : std::nullopt;
    }
    const Shelves free(*verges_.shelf(offer.shelf.zone, 0));
    job.steps.push_back(carrying_.put_down(offer.router.nearest(job.steps.back().place.cell, offer.way, free).value()));
    return job;
}

void Clearing::fields(Visitor& visit) {
    visit("ground", ground_);
    visit("factions", factions_);
    visit("reserved_cells", reserved_cells_);
    if (visit.loading()) {
        find_hot_cells();
    }
}

} // namespace croft
