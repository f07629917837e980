#include <croft/c/croft.h>
#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>
#include <croft/store/world_file.hpp>
#include <croft/view/figures_in.hpp>
#include <croft/view/viewer.hpp>

#include <bit>
#include <filesystem>
#include <mutex>

using namespace croft;

namespace {

template <class T>
Keys printable_names(std::span<const T> all) {
    Keys names;
    for (const T& each : all) {
        names.push_back(printable(each.name));
    }
    return names;
}

/// What a handle stands for.
struct HeldWorld {
    Scenario scenario;
    Keys notices;
    /// The file that it was upgraded or recovered from, until a copy of that has been kept.
    std::string original;
    Router router{scenario.world().navigator()};
    Keys kind_names = printable_names(scenario.world().content().kinds());
    Keys terrain_names = printable_names(scenario.world().content().terrains());
    Keys faction_names = printable_names(scenario.world().content().factions());
    std::int64_t events_seen = 0;
    std::size_t notices_seen = 0;
    std::size_t refusals_seen = 0;

    // What the last call pointed to.
    std::deque<std::string> texts;
    std::vector<const char*> lines;
    std::vector<CroftThing> things;
    std::vector<CroftCell> cells;
    std::vector<CroftEvent> events;
    std::vector<std::int32_t> event_factions;
    std::vector<std::uint8_t> terrains;
    std::vector<std::int64_t> units;

    const char* keep(std::string_view text) { return texts.emplace_back(printable(text)).c_str(); }
};

struct Failure {
    CroftStatus status;
    std::string cause;
};

thread_local std::string last_error;
/// A handle is a serial number and not an address, which a later world could come to have.
std::map<const CroftWorld*, std::unique_ptr<HeldWorld>> open_worlds;
std::uintptr_t handles_given = 0;
std::mutex open_worlds_mutex;

void check(bool holds, std::string_view fault) {
    if (!holds) {
        throw Failure{CROFT_BAD_ARGUMENT, std::string(fault)};
    }
}

template <class T>
T& out(T* pointer) {
    check(pointer != nullptr, "a pointer for a result is null");
    return *pointer;
}

std::string text_at(const char* text) {
    check(text != nullptr, "a text is null");
    return text;
}

CroftStatus guarded(const std::function<void()>& work) noexcept {
    try {
        work();
        return CROFT_OK;
    } catch (const Failure& failure) {
        last_error = printable(failure.cause);
        return failure.status;
    } catch (const BadInput& bad) {
        last_error = printable(bad.error().text());
        return CROFT_BAD_INPUT;
    } catch (const std::exception& fault) {
        last_error = printable(fault.what());
        return CROFT_FAULT;
    }
}

HeldWorld& held_by(const CroftWorld* handle) {
    const std::scoped_lock lock(open_worlds_mutex);
    const auto found = open_worlds.find(handle);
    check(found != open_worlds.end(), "the world is null, or has been closed");
    return *found->second;
}

CroftStatus with(CroftWorld* handle, const std::function<void(HeldWorld&, World&)>& work) {
    return guarded([&] {
        HeldWorld& held = held_by(handle);
        work(held, held.scenario.world());
    });
}

CroftStatus make(std::int32_t threads, CroftWorld** handle, const std::function<HeldWorld()>& world) {
    return guarded([&] {
        out(handle) = nullptr;
        check(threads >= 0 && threads <= Threads::max_count, "the threads are from 0 to 256");
        std::unique_ptr<HeldWorld> made(new HeldWorld(world()));
        const std::scoped_lock lock(open_worlds_mutex);
        auto* const next = std::bit_cast<CroftWorld*>(++handles_given * alignof(std::max_align_t));
        open_worlds[next] = std::move(made);
        *handle = next;
    });
}

/// Refuses to replace anything but a world, and keeps a copy of the one that this was upgraded or recovered from.
Result<> prepare_to_replace(HeldWorld& held, const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        return {};
    }
    auto file = WorldFile::open(path, WorldFile::Access::write);
    if (!file || !std::filesystem::equivalent(path, held.original, ignored)) {
        return file.transform([](const WorldFile&) {});
    }
    // Loading a file that is open to write is what keeps the copy.
    return file->load(builtin_rules()).transform([&](const auto&) {
        for (const std::string& note : file->notes()) {
            if (!std::ranges::contains(held.notices, note)) {
                held.notices.push_back(note);
            }
        }
        held.original.clear();
    });
}

Cell cell_on(const World& world, CroftCell cell) {
    check(world.size().contains({cell.x, cell.y}), concat("the cell ", Cell{cell.x, cell.y}, " is off the map"));
    return {cell.x, cell.y};
}

Area area_on(const World& world, CroftCell first, CroftCell last) {
    const Area area{cell_on(world, first), cell_on(world, last)};
    check(!area.empty(), "the area is back to front");
    return area;
}

Way way_of(std::int32_t way) {
    check(way >= 0 && way < std::ssize(all_ways), "there is no such way of moving");
    return all_ways[way];
}

template <class T>
void give(const std::vector<T>& items, const T** first, std::size_t* count) {
    out(count) = items.size();
    out(first) = items.data();
}

void give_tally(HeldWorld& held, const std::map<std::string, Tally>& tallies, const char* name,
                const std::int64_t** units, std::size_t* count) {
    const Content& content = held.scenario.world().content();
    const auto tally = tallies.find(folded(text_at(name)));
    check(tally != tallies.end(), "there is no such tally");
    held.units.assign(content.kinds().size(), 0);
    for (const auto& [kind, number] : tally->second) {
        held.units[content.find(kind).index] = number;
    }
    give(held.units, units, count);
}

FactionId faction_on(const World& world, std::int32_t faction) {
    check(faction >= 0 && faction < std::ssize(world.content().factions()), "there is no such faction");
    return FactionId::at(faction);
}

/// -1 for none.
std::int32_t number_of(auto id) {
    return id ? id.index : -1;
}

CroftThing thing_of(const Figure& figure) {
    return {figure.id.number(), figure.holder ? figure.holder.number() : CROFT_NO_THING,
            figure.x,           figure.y,
            figure.kind.index,  figure.count,
            figure.health,      0};
}

const char* name_among(const Keys& names, std::int32_t place) {
    check(place >= 0 && place < std::ssize(names), "there is no such kind");
    return names[place].c_str();
}

void give_lines(HeldWorld& held, std::span<const std::string> lines, const char* const** first, std::size_t* count) {
    held.texts.clear();
    held.lines.clear();
    for (const std::string& line : lines) {
        held.lines.push_back(held.keep(line));
    }
    give(held.lines, first, count);
}

} // namespace

const char* croft_version() {
    return CROFT_VERSION;
}

const char* croft_error() {
    return last_error.c_str();
}

CroftStatus croft_create(const char* scenario, std::int32_t threads, CroftWorld** world) {
    return make(threads, world, [&] {
        return HeldWorld{or_throw(Scenario::from(or_throw(Value::parse(text_at(scenario), "scenario")), builtin_rules(),
                                                 {.threads = threads}))};
    });
}

CroftStatus croft_load(const char* name, std::int32_t threads, CroftWorld** world) {
    return make(threads, world, [&] {
        if (is_built_in(text_at(name)) || !WorldFile::looks_like_one(name)) {
            return HeldWorld{or_throw(Scenario::open(name, builtin_rules(), {.threads = threads}))};
        }
        WorldFile file = or_throw(WorldFile::open(name, WorldFile::Access::read));
        auto loaded = or_throw(file.load(builtin_rules(), threads));
        return HeldWorld{.scenario = {std::move(loaded), name},
                         .notices = file.notes(),
                         .original = file.notes().empty() ? "" : std::filesystem::absolute(name).string()};
    });
}

CroftStatus croft_save(CroftWorld* world, const char* path) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        const auto saved =
            prepare_to_replace(held, text_at(path)).and_then([&] { return WorldFile::create(path, inside); });
        if (!saved) {
            throw Failure{CROFT_WRITE_FAILED, saved.error().text()};
        }
    });
}

CroftStatus croft_notices(CroftWorld* world, const char* const** notices, std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World&) {
        give_lines(held, std::span(held.notices).subspan(held.notices_seen), notices, count);
        held.notices_seen = held.notices.size();
    });
}

CroftStatus croft_close(CroftWorld* world) {
    if (world == nullptr) {
        return CROFT_OK;
    }
    return with(world, [&](HeldWorld&, const World&) {
        // It is destroyed after the lock is let go, as a large world takes a while.
        std::unique_ptr<HeldWorld> closed;
        const std::scoped_lock lock(open_worlds_mutex);
        closed = std::move(open_worlds.extract(world).mapped());
    });
}

CroftStatus croft_step(CroftWorld* world, std::int64_t ticks) {
    return with(world, [&](HeldWorld& held, const World&) {
        check(ticks >= 0 && ticks <= max_ticks, "the ticks are from 0 to 1,000,000,000");
        for (; ticks > 0; --ticks) {
            or_throw(held.scenario.step());
        }
    });
}

CroftStatus croft_command(CroftWorld* world, const char* order) {
    return with(world, [&](HeldWorld&, World& inside) {
        const Value table = parse_order(text_at(order));
        const Command command = inside.read_order(table);
        const Value* given = table.find("tick");
        const Tick tick = given != nullptr ? given->integer(0, INT64_MAX) : inside.tick();
        Result<> done;
        if (tick < inside.tick()) {
            done = refuse(concat("tick ", tick, " has passed: the world is at tick ", inside.tick()));
        } else if (tick == inside.tick()) {
            done = inside.apply(command);
        } else {
            done = inside.order(command, tick).transform([](Ticket) {});
        }
        if (!done) {
            throw Failure{CROFT_REFUSED, done.error().cause};
        }
    });
}

CroftStatus croft_refusals(CroftWorld* world, const char* const** refusals, std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World&) {
        Keys lines;
        for (const Error& refusal : held.scenario.refused().subspan(held.refusals_seen)) {
            lines.push_back(refusal.text());
        }
        give_lines(held, lines, refusals, count);
        held.refusals_seen += lines.size();
    });
}

CroftStatus croft_info(CroftWorld* world, CroftInfo* info) {
    return with(world, [&](HeldWorld&, const World& inside) {
        out(info) = {inside.tick(), inside.size().width, inside.size().height,
                     static_cast<std::int32_t>(inside.content().kinds().size()),
                     static_cast<std::int32_t>(inside.content().terrains().size())};
    });
}

CroftStatus croft_hash(CroftWorld* world, std::uint64_t* hash) {
    return with(world, [&](HeldWorld&, const World& inside) { out(hash) = inside.hash(); });
}

CroftStatus croft_kind_name(CroftWorld* world, std::int32_t kind, const char** name) {
    return with(world, [&](HeldWorld& held, const World&) { out(name) = name_among(held.kind_names, kind); });
}

CroftStatus croft_terrain_name(CroftWorld* world, std::int32_t terrain, const char** name) {
    return with(world, [&](HeldWorld& held, const World&) { out(name) = name_among(held.terrain_names, terrain); });
}

CroftStatus croft_tally(CroftWorld* world, const char* tally, const std::int64_t** units, std::size_t* count) {
    return with(world,
                [&](HeldWorld& held, const World& inside) { give_tally(held, inside.tallies(), tally, units, count); });
}

CroftStatus croft_faction_count(CroftWorld* world, std::int32_t* count) {
    return with(world, [&](HeldWorld& held, const World&) {
        out(count) = static_cast<std::int32_t>(held.faction_names.size());
    });
}

CroftStatus croft_faction_name(CroftWorld* world, std::int32_t faction, const char** name) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        out(name) = held.faction_names[faction_on(inside, faction).index].c_str();
    });
}

CroftStatus croft_faction_tally(CroftWorld* world, std::int32_t faction, const char* tally, const std::int64_t** units,
                                std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        const auto acting = inside.acting_for(faction_on(inside, faction));
        give_tally(held, inside.tallies(), tally, units, count);
    });
}

CroftStatus croft_thing_info(CroftWorld* world, std::uint64_t thing, CroftThingInfo* info) {
    return with(world, [&](HeldWorld&, const World& inside) {
        const Things& things = inside.things();
        const ThingId id = ThingId::from_number(thing);
        check(things.alive(id), "no living thing has that id");
        out(info) = {number_of(things.owner(id)),
                     things.area(id).width(),
                     things.area(id).height(),
                     things.turn(id),
                     number_of(things.variant(id).material),
                     things.variant(id).quality};
    });
}

CroftStatus croft_why(CroftWorld* world, std::uint64_t thing, const char** text) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        check(inside.things().alive(ThingId::from_number(thing)), "no living thing has that id");
        held.texts.clear();
        out(text) = held.keep(inside.why(ThingId::from_number(thing)));
    });
}

CroftStatus croft_view_things(CroftWorld* world, CroftCell first, CroftCell last, float between,
                              const CroftThing** things, std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        check(between >= 0 && between <= 1, "`between` is from 0 to 1");
        held.things.clear();
        std::ranges::transform(figures_in(inside, area_on(inside, first, last), between),
                               std::back_inserter(held.things), thing_of);
        give(held.things, things, count);
    });
}

CroftStatus croft_view_terrain(CroftWorld* world, CroftCell first, CroftCell last, const std::uint8_t** terrains,
                               std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        held.terrains.clear();
        area_on(inside, first, last).each([&](Cell cell) {
            held.terrains.push_back(inside.map().terrain(cell).index);
        });
        give(held.terrains, terrains, count);
    });
}

CroftStatus croft_events(CroftWorld* world, const CroftEvent** events, std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        const auto& all = inside.events();
        held.texts.clear();
        held.events.clear();
        held.event_factions.clear();
        for (auto event = all.end() - std::min<std::int64_t>(inside.event_count() - held.events_seen, std::ssize(all));
             event != all.end(); ++event) {
            const Cell cell = event->cell.value_or(Cell{-1, -1});
            held.events.push_back({event->tick, held.keep(event->kind), held.keep(event->text), {cell.x, cell.y}});
            held.event_factions.push_back(number_of(event->faction));
        }
        give(held.events, events, count);
        held.events_seen = inside.event_count();
    });
}

CroftStatus croft_event_factions(CroftWorld* world, const std::int32_t** factions, std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World&) { give(held.event_factions, factions, count); });
}

CroftStatus croft_nearest(CroftWorld* world, const char* kind, CroftCell from, std::int32_t most,
                          const CroftThing** things, std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        const KindId wanted = inside.content().find(folded(text_at(kind)));
        check(wanted && most >= 0,
              wanted ? "`most` is below 0" : unknown_name("kind", kind, inside.content().numbering().kinds));
        const Things& all = inside.things();
        held.things.clear();
        for (const Index::Key key : all.index().nearest({&wanted.index, 1}, cell_on(inside, from), most)) {
            const ThingId thing = all.from_key(key);
            held.things.push_back(
                thing_of({thing, wanted, static_cast<float>(all.cell(thing).x), static_cast<float>(all.cell(thing).y),
                          all.count(thing), all.health(thing)}));
        }
        give(held.things, things, count);
    });
}

CroftStatus croft_reachable(CroftWorld* world, CroftCell from, CroftCell to, std::int32_t way,
                            std::int32_t* reachable) {
    return with(world, [&](HeldWorld&, const World& inside) {
        out(reachable) =
            inside.navigator().reachable(cell_on(inside, from), {cell_on(inside, to)}, way_of(way)) ? 1 : 0;
    });
}

CroftStatus croft_path(CroftWorld* world, CroftCell from, CroftCell to, std::int32_t way, const CroftCell** cells,
                       std::size_t* count) {
    return with(world, [&](HeldWorld& held, const World& inside) {
        Route route;
        std::vector<Cell> path;
        if (held.router.find(cell_on(inside, from), {cell_on(inside, to)}, way_of(way), route) == Found::yes) {
            list_cells(inside.map(), cell_on(inside, from), route, path);
        }
        held.cells.clear();
        std::ranges::transform(path, std::back_inserter(held.cells),
                               [](Cell cell) { return CroftCell{cell.x, cell.y}; });
        give(held.cells, cells, count);
    });
}
