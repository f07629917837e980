#include "colony_watch.hpp"
#include "faction_view.hpp"

#include <croft/view/viewer.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr Tick slight_every = 100;
/// In one update, and so also on joining.
constexpr std::size_t most_events = 20;
/// A creature that has gone farther than this since the last update arrives afresh.
constexpr int longest_walk = 24;

struct Allowance {
    int overview_side;
    std::size_t pixels; ///< looked at again in an update of totals
    std::size_t things; ///< and cells, in one update
};

constexpr Allowance allowance_of(Viewer::Line line) {
    return line == Viewer::Line::local ? Allowance{1024, 1 << 15, 400'000} : Allowance{96, 256, 20'000};
}

void each_chunk(Size size, Area area, auto&& use) {
    if (area.empty()) {
        return;
    }
    for (int y = chunk_corner(area.min).y; y <= area.max.y; y += chunk_side) {
        for (int x = chunk_corner(area.min).x; x <= area.max.x; x += chunk_side) {
            use(size.chunk_of({x, y}));
        }
    }
}

std::uint32_t place_in(Area area, Cell cell) {
    return (cell.y - area.min.y) * area.width() + cell.x - area.min.x;
}

std::uint64_t hash_of(auto& value) {
    return hash_bytes(write_state([&](Visitor& visit) { visit("value", value); }));
}

/// It changes whenever what is held would look different.
std::uint64_t load_hash(const World& world, const FactionView& view, ThingId creature) {
    std::uint64_t hash = 0;
    for (const ThingId item : world.things().held_by(creature)) {
        if (!view.can_see(item)) {
            continue;
        }
        hash = scramble(hash + item.number()) + world.things().count(item) +
               (std::uint64_t{1} << 20) * world.things().health(item);
        for (const Timer* timer : world.clocks().of(world.things().kind_id(item))) {
            const Timer::Stamp stamp = timer->stamp(item).value_or(Timer::Stamp{});
            hash = scramble(hash + stamp.clock) + stamp.deadline;
        }
    }
    return hash;
}

/// `gap` is how many places on its creature is from the one that stepped last.
void add_step(CreatureNews& news, std::uint32_t gap, Direction direction) {
    for (; gap > CreatureNews::longest_gap; gap -= CreatureNews::longest_gap) {
        news.steps.push_back(CreatureNews::skip);
    }
    news.steps.push_back(static_cast<std::uint8_t>(gap << 3 | direction));
}

template <class Map>
void add_changes(const Map& now, Map& sent, Map& changes) {
    for (const auto& [name, value] : now) {
        if (const auto [entry, added] = sent.try_emplace(name, value);
            added || std::exchange(entry->second, value) != value) {
            changes[name] = value;
        }
    }
}

} // namespace

Value parse_order(const std::string& text) {
    if (text.size() > Request::longest_order) {
        throw BadInput({concat("an order is at most ", Request::longest_order, " bytes")});
    }
    return or_throw(Value::parse("order = " + text, "")).allow({"order"}).at("order");
}

Viewer::Viewer(ViewSource& source, Line line, FactionId faction)
    : source_(source), world_(source.world_), line_(line), faction_(faction),
      clocks_(2 * world_.clocks().timers().size()) {}

Viewer::~Viewer() {
    watch(Look{}.area);
}

void Viewer::look(Look look) {
    look.area = look.area.clipped(world_.size().area());
    if (look.area.empty()) {
        look.area = Look{}.area;
    } else {
        look.area.max.y =
            std::min(look.area.max.y, look.area.min.y + static_cast<int>(Look::most_cells / look.area.width()) - 1);
    }
    look.overview_side = std::clamp(look.overview_side, 0, allowance_of(line_).overview_side);
    if (look.cursor && !world_.size().contains(*look.cursor)) {
        look.cursor.reset();
    }
    for (std::optional<Cell>* cell : {&look.place, &look.asked}) {
        if (*cell && !world_.size().contains(**cell)) {
            cell->reset();
        }
    }
    if (look.lacking.index >= world_.content().kinds().size()) {
        look.lacking = {};
    }
    look.people = std::clamp(look.people, 0, Look::most_people);
    look.people_from = std::max(look.people_from, 0);
    if (look.overview_side != look_.overview_side) {
        pixels_.clear();
    }
    look_ = std::move(look);
}

void Viewer::watch(Area area) {
    each_chunk(world_.size(), area_, [&](int chunk) { std::erase(source_.by_chunk_[chunk], this); });
    each_chunk(world_.size(), area, [&](int chunk) { source_.by_chunk_[chunk].push_back(this); });
    std::vector<Known> known(area.cell_count(), {.stale = Stale::yes});
    const Area kept = area.clipped(area_);
    kept.each([&](Cell cell) {
        Known& each = known[place_in(area, cell)];
        each = known_[place_in(area_, cell)];
        // A large thing comes on the first of its cells that is in view, which along these two edges may have changed.
        if (cell.x == kept.min.x || cell.y == kept.min.y) {
            each.stale = Stale::yes;
        }
    });
    known_ = std::move(known);
    area_ = area;
    stale_.clear();
    slightly_stale_.clear();
    for (std::uint32_t place = 0; place < known_.size(); ++place) {
        if (known_[place].stale != Stale::no) {
            (known_[place].stale == Stale::yes ? stale_ : slightly_stale_).push_back(place);
        }
    }
}

void Viewer::notice(Cell cell, Stale stale) {
    if (!area_.contains(cell)) {
        return;
    }
    if (const std::uint32_t place = place_in(area_, cell); known_[place].stale < stale) {
        known_[place].stale = stale;
        (stale == Stale::yes ? stale_ : slightly_stale_).push_back(place);
    }
}

bool Viewer::update(Depth depth, Update& update) {
    const auto acting = world_.acting_for(faction_);
    const FactionView view(world_, faction_);
    if (!std::exchange(welcomed_, true)) {
        if (!source_.welcome_) {
            source_.welcome_ = welcome_to(world_);
        }
        update.welcome = source_.welcome_;
        update.welcome->faction = faction_;
        update.welcome->home = view.home();
        depth = std::max(depth, Depth::totals);
    }
    if (look_.overview_side > 0 && pixels_.empty()) {
        depth = std::max(depth, Depth::totals);
    }
    if (area_ != look_.area) {
        watch(look_.area);
        update.area = area_;
    }
    add_cells(view, depth, update);
    add_creatures(view, update.creatures);
    add_events(update);
    if (depth >= Depth::panels) {
        add_panels(view, update);
        add_advice(view, depth, update);
    }
    if (depth >= Depth::totals) {
        add_if_new(Panel::overlay_names, view.overlay_names(), update.overlay_names);
        add_totals(update);
    }
    update.exact = depth == Depth::exact && stale_.empty();
    return depth >= Depth::totals || update.area || !update.cells.empty() || !update.creatures.empty() ||
           !update.events.empty() || update.inspection || update.overlay || update.preview || update.people ||
           update.alerts || update.bar || update.groups || update.home || update.chronicle || update.choices ||
           update.chain || update.settings || update.page || update.questions || !update.texts.empty();
}

void Viewer::add_events(Update& update) {
    const auto unseen = world_.events() | std::views::reverse | std::views::take(world_.event_count() - events_seen_);
    events_seen_ = world_.event_count();
    std::vector<Event> newest;
    for (const Event& event : unseen) {
        if (newest.size() < most_events && may_use(faction_, event.faction)) {
            newest.push_back(event);
        }
    }
    update.events.append_range(newest | std::views::reverse);
}

void Viewer::add_cells(const FactionView& view, Depth depth, Update& update) {
    if (depth == Depth::exact || world_.tick() >= slight_at_ + slight_every) {
        slight_at_ = world_.tick();
        stale_.append_range(std::exchange(slightly_stale_, {}));
    }
    // In case a rule changes what a thing shows without saying so.
    if (depth >= Depth::totals && !known_.empty()) {
        for (int i = 0; i < area_.width(); ++i) {
            stale_.push_back(static_cast<std::uint32_t>(next_sweep_++ % known_.size()));
        }
    }
    std::ranges::sort(stale_);
    stale_.erase(std::ranges::unique(stale_).begin(), stale_.end());
    std::size_t sent = 0;
    std::uint32_t last = 0;
    auto next = stale_.begin();
    for (; next != stale_.end() && sent < allowance_of(line_).things; ++next) {
        const auto place = static_cast<int>(*next);
        const Cell cell = area_.min + Cell{place % area_.width(), place / area_.width()};
        SeenCell seen = view.cell(cell, area_);
        const std::uint32_t hash = static_cast<std::uint32_t>(hash_of(seen)) | 1;
        sent += 1 + seen.things.size();
        if (std::exchange(known_[*next], {hash}).hash != hash) {
            use_clocks(seen.things);
            update.cells.emplace_back(*next - last, std::move(seen));
            last = *next;
        }
    }
    stale_.erase(stale_.begin(), next);
}

/// Both the creatures that were sent and those now in view are in the order of their ids, so one pass over the two
/// finds who has gone, who has come, and how each of the rest has changed.
void Viewer::add_creatures(const FactionView& view, CreatureNews& news) {
    const Things& things = world_.things();
    std::vector<Creature> now;
    now.reserve(creatures_.size() + 8);
    for (const Index::Sort sort : source_.creature_sorts_) {
        things.index().each_in(sort, area_, [&](Cell cell, Index::Key key) {
            const ThingId id = things.from_key(key);
            now.push_back({id, cell, things.owner(id), hash_bytes(std::as_bytes(std::span(things.name(id))))});
        });
    }
    std::ranges::sort(now, {}, &Creature::id);
    const auto must_go_before = [](const Creature& was, const Creature& is) {
        return was.id < is.id || (was.id == is.id && (was.owner != is.owner || was.name != is.name ||
                                                      steps_between(was.cell, is.cell) > longest_walk));
    };
    std::uint32_t old = 0;
    std::uint32_t last_stepped = 0;
    for (std::uint32_t place = 0; place < now.size(); ++place) {
        Creature& each = now[place];
        while (old < creatures_.size() && must_go_before(creatures_[old], each)) {
            news.gone.push_back(old++);
        }
        Creature was{each.id, each.cell};
        if (old < creatures_.size() && creatures_[old].id == each.id) {
            was = creatures_[old++];
        } else {
            news.arrived.push_back(
                {each.id, things.kind_id(each.id), each.cell, std::string(things.name(each.id)), each.owner});
        }
        for (Cell cell = was.cell; cell != each.cell;) {
            const Direction direction = direction_of(each.cell - cell);
            add_step(news, place - last_stepped, direction);
            last_stepped = place;
            cell = cell + offsets[direction];
        }
        each.doing = view.doing(each.id);
        if (each.doing != was.doing) {
            news.doings.emplace_back(place, each.doing);
        }
        each.load = load_hash(world_, view, each.id);
        if (each.load != was.load) {
            auto& load = news.loads.emplace_back(place, std::vector<SeenThing>{}).second;
            for (const ThingId item : view.load(each.id)) {
                load.push_back(view.thing(item));
            }
            use_clocks(load);
        }
    }
    while (old < creatures_.size()) {
        news.gone.push_back(old++);
    }
    creatures_ = std::move(now);
}

template <class T>
void Viewer::add_if_new(Panel panel, T value, std::optional<T>& field) {
    if (const std::uint64_t hash = hash_of(value); std::exchange(panels_.at(std::to_underlying(panel)), hash) != hash) {
        field = std::move(value);
    }
}

void Viewer::add_panels(const FactionView& view, Update& update) {
    add_if_new(Panel::inspection, view.inspect(look_.selected), update.inspection);
    if (update.inspection) {
        use_clocks(update.inspection->things);
    }
    add_if_new(Panel::overlay, view.overlay(look_), update.overlay);
    add_if_new(Panel::people, view.people(look_.people_from, look_.people), update.people);
    add_if_new(Panel::preview, view.preview(look_.preview, source_.welcome_.value().forms), update.preview);
    add_changes({{FigureNames::cursor, look_.cursor ? world_.why(*look_.cursor) : ""}}, texts_, update.texts);
}

void Viewer::add_advice(const FactionView& view, Depth depth, Update& update) {
    const std::span<const OrderForm> forms = source_.welcome_.value().forms;
    add_changes({{FigureNames::aim, view.preview(look_.aim, forms).does}}, texts_, update.texts);
    add_if_new(Panel::choices, view.choices(look_, forms), update.choices);
    add_if_new(Panel::settings, look_.place ? world_.settings_at(*look_.place) : PlaceSettings{}, update.settings);
    add_if_new(Panel::page, world_.page(look_.page), update.page);
    add_if_new(Panel::questions, world_.questions(), update.questions);
    if (depth >= Depth::totals) {
        add_if_new(Panel::locks, view.locks(forms), update.locks);
    }
    if (!look_.summary) {
        return;
    }
    const ColonyWatch& watch = source_.watch_of(faction_);
    add_if_new(Panel::alerts, watch.alerts(), update.alerts);
    add_if_new(Panel::groups, watch.groups(), update.groups);
    add_if_new(Panel::bar, view.bar(watch.few()), update.bar);
    add_if_new(Panel::home, watch.home(), update.home);
    // A chain may search the land, so it is worked out no more often than the totals.
    const std::pair asked(look_.selected, look_.lacking);
    if (std::exchange(explained_, asked) != asked || depth >= Depth::totals) {
        add_if_new(Panel::chain, view.chain(look_, watch.home()), update.chain);
    }
    const auto samples = world_.chronicle().sample_ticks();
    const std::pair written(world_.event_count(), samples.empty() ? 0 : samples.back());
    if (look_.chronicle && (!chronicled_ || (depth >= Depth::totals && chronicled_ != written))) {
        chronicled_ = written;
        add_if_new(Panel::chronicle, view.chronicle(watch.home()), update.chronicle);
    }
}

void Viewer::add_totals(Update& update) {
    const ViewSource::Totals& totals = source_.totals_of(faction_);
    add_changes(source_.figures, figures_, update.figures);
    add_changes(totals.figures, figures_, update.figures);
    add_changes(totals.texts, texts_, update.texts);
    if (look_.overview_side > 0) {
        add_if_new(Panel::dots, source_.dots_, update.dots);
        add_patches(update);
    }
}

void Viewer::add_patches(Update& update) {
    const Size size = world_.size();
    const int stride = (std::max(size.width, size.height) - 1) / look_.overview_side + 1;
    const int across = (size.width - 1) / stride + 1;
    const bool first = pixels_.empty();
    pixels_.resize(static_cast<std::size_t>(across) * ((size.height - 1) / stride + 1), UINT16_MAX);
    for (std::size_t left = first ? pixels_.size() : std::min(pixels_.size(), allowance_of(line_).pixels); left > 0;
         --left) {
        const auto place = static_cast<std::uint32_t>(next_pixel_++ % pixels_.size());
        const std::uint16_t pixel =
            pixel_at(world_, {static_cast<int>(place) % across * stride, static_cast<int>(place) / across * stride});
        if (std::exchange(pixels_[place], pixel) != pixel) {
            if (update.patches.empty() || update.patches.back().first + update.patches.back().pixels.size() != place) {
                update.patches.push_back({stride, place});
            }
            update.patches.back().pixels.push_back(pixel);
        }
    }
}

void Viewer::use_clocks(const std::vector<SeenThing>& things) {
    for (const SeenThing& thing : things) {
        for (const Gauge& gauge : thing.gauges) {
            if (gauge.stamp && !clocks_[gauge.stamp->clock]) {
                clocks_[gauge.stamp->clock].emplace();
            }
        }
    }
}

void Viewer::seal(Update& update) {
    update.tick = world_.tick();
    for (std::uint32_t clock = 0; clock < clocks_.size(); ++clock) {
        auto& sent = clocks_[clock];
        if (!sent) {
            continue;
        }
        const Timer::Reading now = world_.clocks().timers()[clock / 2].reading(static_cast<Climate>(clock % 2));
        if (sent->second.after(update.tick - sent->first) != now) {
            sent = {update.tick, now};
            update.clocks.emplace_back(clock, now);
        }
    }
}

} // namespace croft
