#include <croft/c/croft.h>
#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>
#include <croft/store/world_file.hpp>
#include <croft/view/figures_in.hpp>
#include <croft/view/viewer.hpp>

#include <filesystem>
#include <mutex>
#include <set>

using namespace croft;

struct CroftWorld {
    Scenario scenario;
    Router router{scenario.world().navigator()};
    std::int64_t events_seen = 0;
    std::string text;
    std::vector<CroftThing> things;
    std::vector<CroftCell> cells;
    std::vector<CroftEvent> events;
    std::vector<std::uint8_t> terrains;
    std::vector<std::int64_t> units;
};

namespace {

struct Failure {
    CroftStatus status;
    std::string cause;
};

thread_local std::string last_error;
/// So that a handle which is closed, or never was one, is refused.
std::set<const CroftWorld*> open_worlds;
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
        last_error = failure.cause;
        return failure.status;
    } catch (const BadInput& bad) {
        last_error = bad.error().text();
        return CROFT_BAD_INPUT;
    } catch (const std::exception& fault) {
        last_error = fault.what();
        return CROFT_FAULT;
    }
}

CroftStatus with(CroftWorld* handle, const std::function<void(World&)>& work) {
    return guarded([&] {
        {
            const std::scoped_lock lock(open_worlds_mutex);
            check(open_worlds.contains(handle), "the world is null, or has been closed");
        }
        work(handle->scenario.world());
    });
}

CroftStatus make(std::int32_t threads, CroftWorld** handle, const std::function<Scenario()>& scenario) {
    return guarded([&] {
        out(handle) = nullptr;
        check(threads >= 0 && threads <= Threads::max_count, "the threads are from 0 to 256");
        std::unique_ptr<CroftWorld> made(new CroftWorld{scenario()});
        const std::scoped_lock lock(open_worlds_mutex);
        open_worlds.insert(made.get());
        *handle = made.release();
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

CroftThing thing_of(const Figure& figure) {
    return {figure.id.number(), figure.holder ? figure.holder.number() : CROFT_NO_THING,
            figure.x,           figure.y,
            figure.kind.index,  figure.count,
            figure.health,      0};
}

template <class T>
const char* name_among(std::span<const T> all, std::int32_t place) {
    check(place >= 0 && place < std::ssize(all), "there is no such kind");
    return all[place].name.c_str();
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
        return or_throw(Scenario::from(or_throw(Value::parse(text_at(scenario), "scenario")), builtin_rules(),
                                       {.threads = threads}));
    });
}

CroftStatus croft_load(const char* name, std::int32_t threads, CroftWorld** world) {
    return make(threads, world, [&]() -> Scenario {
        if (is_built_in(text_at(name)) || !WorldFile::looks_like_one(name)) {
            return or_throw(Scenario::open(name, builtin_rules(), {.threads = threads}));
        }
        return {or_throw(or_throw(WorldFile::open(name, WorldFile::Access::read)).load(builtin_rules(), threads)),
                name};
    });
}

CroftStatus croft_save(CroftWorld* world, const char* path) {
    return with(world, [&](const World& inside) {
        std::error_code ignored;
        const bool replaces = std::filesystem::exists(text_at(path), ignored);
        const Result<> old =
            replaces ? WorldFile::open(path, WorldFile::Access::read).transform([](auto&&) {}) : Result<>{};
        if (const auto saved = old.and_then([&] { return WorldFile::create(path, inside); }); !saved) {
            throw Failure{CROFT_WRITE_FAILED, saved.error().text()};
        }
    });
}

CroftStatus croft_close(CroftWorld* world) {
    return world == nullptr ? CROFT_OK : with(world, [&](const World&) {
        const std::unique_ptr<CroftWorld> closed(world);
        const std::scoped_lock lock(open_worlds_mutex);
        open_worlds.erase(world);
    });
}

CroftStatus croft_step(CroftWorld* world, std::int64_t ticks) {
    return with(world, [&](const World&) {
        check(ticks >= 0 && ticks <= max_ticks, "the ticks are from 0 to 1,000,000,000");
        for (; ticks > 0; --ticks) {
            or_throw(world->scenario.step());
        }
    });
}

CroftStatus croft_command(CroftWorld* world, const char* order) {
    return with(world, [&](World& inside) {
        if (const auto done = inside.apply(inside.read_order(parse_order(text_at(order)))); !done) {
            throw Failure{CROFT_REFUSED, done.error().cause};
        }
    });
}

CroftStatus croft_info(CroftWorld* world, CroftInfo* info) {
    return with(world, [&](const World& inside) {
        out(info) = {inside.tick(), inside.size().width, inside.size().height,
                     static_cast<std::int32_t>(inside.content().kinds().size()),
                     static_cast<std::int32_t>(inside.content().terrains().size())};
    });
}

CroftStatus croft_hash(CroftWorld* world, std::uint64_t* hash) {
    return with(world, [&](const World& inside) { out(hash) = inside.hash(); });
}

CroftStatus croft_kind_name(CroftWorld* world, std::int32_t kind, const char** name) {
    return with(world, [&](const World& inside) { out(name) = name_among(inside.content().kinds(), kind); });
}

CroftStatus croft_terrain_name(CroftWorld* world, std::int32_t terrain, const char** name) {
    return with(world, [&](const World& inside) { out(name) = name_among(inside.content().terrains(), terrain); });
}

CroftStatus croft_tally(CroftWorld* world, const char* tally, const std::int64_t** units, std::size_t* count) {
    return with(world, [&](const World& inside) {
        auto tallies = inside.tallies();
        check(tallies.contains(folded(text_at(tally))), "there is no such tally");
        world->units.assign(inside.content().kinds().size(), 0);
        for (const auto& [kind, number] : tallies[folded(tally)]) {
            world->units[inside.content().find(kind).index] = number;
        }
        give(world->units, units, count);
    });
}

CroftStatus croft_why(CroftWorld* world, std::uint64_t thing, const char** text) {
    return with(world, [&](const World& inside) {
        check(inside.things().alive(ThingId::from_number(thing)), "no living thing has that id");
        world->text = inside.why(ThingId::from_number(thing));
        out(text) = world->text.c_str();
    });
}

CroftStatus croft_view_things(CroftWorld* world, CroftCell first, CroftCell last, float between,
                              const CroftThing** things, std::size_t* count) {
    return with(world, [&](const World& inside) {
        check(between >= 0 && between <= 1, "`between` is from 0 to 1");
        world->things.clear();
        std::ranges::transform(figures_in(inside, area_on(inside, first, last), between),
                               std::back_inserter(world->things), thing_of);
        give(world->things, things, count);
    });
}

CroftStatus croft_view_terrain(CroftWorld* world, CroftCell first, CroftCell last, const std::uint8_t** terrains,
                               std::size_t* count) {
    return with(world, [&](const World& inside) {
        world->terrains.clear();
        area_on(inside, first, last).each([&](Cell cell) {
            world->terrains.push_back(inside.map().terrain(cell).index);
        });
        give(world->terrains, terrains, count);
    });
}

CroftStatus croft_events(CroftWorld* world, const CroftEvent** events, std::size_t* count) {
    return with(world, [&](const World& inside) {
        const auto& all = inside.events();
        world->events.clear();
        for (auto event =
                 all.end() - std::min<std::int64_t>(inside.event_count() - world->events_seen, std::ssize(all));
             event != all.end(); ++event) {
            const Cell cell = event->cell.value_or(Cell{-1, -1});
            world->events.push_back({event->tick, event->kind.c_str(), event->text.c_str(), {cell.x, cell.y}});
        }
        give(world->events, events, count);
        world->events_seen = inside.event_count();
    });
}

CroftStatus croft_nearest(CroftWorld* world, const char* kind, CroftCell from, std::int32_t most,
                          const CroftThing** things, std::size_t* count) {
    return with(world, [&](const World& inside) {
        const KindId wanted = inside.content().find(folded(text_at(kind)));
        check(wanted && most >= 0,
              wanted ? "`most` is below 0" : unknown_name("kind", kind, inside.content().numbering().kinds));
        const Things& all = inside.things();
        world->things.clear();
        for (const Index::Key key : all.index().nearest({&wanted.index, 1}, cell_on(inside, from), most)) {
            const ThingId thing = all.from_key(key);
            world->things.push_back(
                thing_of({thing, wanted, static_cast<float>(all.cell(thing).x), static_cast<float>(all.cell(thing).y),
                          all.count(thing), all.health(thing)}));
        }
        give(world->things, things, count);
    });
}

CroftStatus croft_reachable(CroftWorld* world, CroftCell from, CroftCell to, std::int32_t way,
                            std::int32_t* reachable) {
    return with(world, [&](const World& inside) {
        out(reachable) =
            inside.navigator().reachable(cell_on(inside, from), {cell_on(inside, to)}, way_of(way)) ? 1 : 0;
    });
}

CroftStatus croft_path(CroftWorld* world, CroftCell from, CroftCell to, std::int32_t way, const CroftCell** cells,
                       std::size_t* count) {
    return with(world, [&](const World& inside) {
        Route route;
        std::vector<Cell> path;
        if (world->router.find(cell_on(inside, from), {cell_on(inside, to)}, way_of(way), route) == Found::yes) {
            list_cells(cell_on(inside, from), route, path);
        }
        world->cells.clear();
        std::ranges::transform(path, std::back_inserter(world->cells),
                               [](Cell cell) { return CroftCell{cell.x, cell.y}; });
        give(world->cells, cells, count);
    });
}
