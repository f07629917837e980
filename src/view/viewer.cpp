#include "seeing.hpp"

#include <croft/things/kind_set.hpp>
#include <croft/view/viewer.hpp>

namespace croft {
namespace {

constexpr Tick slight_every = 100;
constexpr Tick dots_every = 100;
constexpr std::size_t most_dots = 96;
constexpr std::int64_t events_on_joining = 20;
/// A creature that has gone farther than this since the last update arrives afresh.
constexpr int longest_walk = 24;

/// What a viewer is allowed, by whether it is thrifty.
struct Allowance {
    int overview_side;
    std::size_t pixels; ///< looked at again in an update of totals
    std::size_t things; ///< and cells, in one update
};
constexpr std::array<Allowance, 2> allowances{{{1024, 1 << 15, 400'000}, {96, 256, 20'000}}};

void each_chunk(Size size, Area area, auto&& use) {
    for (int y = chunk_corner(area.min).y; !area.empty() && y <= area.max.y; y += chunk_side) {
        for (int x = chunk_corner(area.min).x; x <= area.max.x; x += chunk_side) {
            use(size.chunk_of({x, y}));
        }
    }
}

std::uint32_t place_in(Area area, Cell cell) {
    return (cell.y - area.min.y) * area.width() + cell.x - area.min.x;
}

/// The cell of the colonist nearest the middle of the map or, if that one is a stray, of one who is among others.
Cell home_of(const World& world) {
    const KindSet workers = KindSet::workers(world.things());
    const auto middle_of_nearest = [&](Cell from, std::size_t most) {
        const auto near = workers.nearest_few(from, 2 * max_map_side, most);
        Cell sum;
        for (const ThingId pawn : near) {
            sum = sum + world.things().cell(pawn);
        }
        const auto count = static_cast<int>(near.size());
        return count > 0 ? Cell{sum.x / count, sum.y / count} : from;
    };
    const Cell first = middle_of_nearest({world.size().width / 2, world.size().height / 2}, 1);
    Cell centre = first;
    for (int round = 0; round < 10; ++round) {
        centre = middle_of_nearest(centre, 100);
    }
    return steps_between(first, centre) <= chunk_side / 2 ? first : middle_of_nearest(centre, 1);
}

std::uint64_t hash_of(auto& value) {
    return hash_bytes(write_state([&](Visitor& visit) { visit("value", value); }));
}

/// It changes whenever what is held would look different.
std::uint64_t load_hash(const World& world, ThingId creature) {
    std::uint64_t hash = 0;
    for (const ThingId item : world.things().held_by(creature)) {
        hash = scramble(hash + item.number()) + world.things().count(item) +
               (std::uint64_t{1} << 20) * world.things().health(item);
        for (const Timer* timer : world.clocks().of(world.things().kind_id(item))) {
            const Timer::Stamp stamp = timer->stamp(item).value_or(Timer::Stamp{});
            hash = scramble(hash + stamp.clock) + stamp.deadline;
        }
    }
    return hash;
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

Stage::Stage(World& world) : world_(world), by_chunk_(world.size().chunk_count()) {
    for (const KindId kind :
         KindSet(world.things(), [](const Kind& each) { return each.form == Form::creature; }).kinds()) {
        creature_sorts_.push_back(kind.index);
    }
    world.observe([this](Cell cell, bool slight) {
        for (Viewer* viewer : by_chunk_[world_.size().chunk_of(cell)]) {
            viewer->notice(cell, slight);
        }
    });
    review();
}

Stage::~Stage() {
    world_.observe({});
}

void Stage::review() {
    for (auto& [name, number] : figures) {
        number = name.contains(' ') ? 0 : number;
    }
    for (const auto& [group, tally] : world_.tallies()) {
        for (const auto& [kind, units] : tally) {
            figures[concat(group, " ", kind)] = units;
        }
    }
    for (const auto& [name, level] : world_.levels()) {
        figures["level " + name] = level;
    }
    for (auto& [name, text] : world_.conditions()) {
        texts[name] = std::move(text);
    }
    if (dotted_at_ >= 0 && world_.tick() < dotted_at_ + dots_every) {
        return;
    }
    dotted_at_ = world_.tick();
    dots_.clear();
    const KindSet people(world_.things(), [](const Kind& kind) { return kind.works || kind.team != 0; });
    const std::size_t stride = people.units() / most_dots + 1;
    for (std::size_t first = 0; first < world_.crowd().capacity(); first += stride) {
        // Evenly spaced ids would fall in stripes, where the colony is laid out regularly.
        const std::size_t walker = first + scramble(first) % std::min(stride, world_.crowd().capacity() - first);
        if (const ThingId creature = world_.things().from_walker(WalkerId::at(walker)); people.contains(creature)) {
            dots_.emplace_back(world_.things().cell(creature), world_.things().kind_id(creature));
        }
    }
}

Viewer::Viewer(Stage& stage, bool thrifty)
    : stage_(stage), world_(stage.world_), thrifty_(thrifty), clocks_(2 * world_.clocks().timers().size()),
      events_seen_(world_.event_count() - events_on_joining) {}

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
    look.overview_side = std::clamp(look.overview_side, 0, allowances[thrifty_ ? 1 : 0].overview_side);
    look.cursor = look.cursor && world_.size().contains(*look.cursor) ? look.cursor : std::nullopt;
    look.people = std::clamp(look.people, 0, Look::most_people);
    look.people_from = std::max(look.people_from, 0);
    if (look.overview_side != look_.overview_side) {
        pixels_.clear();
    }
    look_ = std::move(look);
}

void Viewer::watch(Area area) {
    each_chunk(world_.size(), area_, [&](int chunk) { std::erase(stage_.by_chunk_[chunk], this); });
    each_chunk(world_.size(), area, [&](int chunk) { stage_.by_chunk_[chunk].push_back(this); });
    std::vector<Known> known(area.cell_count(), {.stale = Stale::yes});
    area.clipped(area_).each([&](Cell cell) { known[place_in(area, cell)] = known_[place_in(area_, cell)]; });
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

void Viewer::notice(Cell cell, bool slight) {
    const Stale stale = slight ? Stale::slightly : Stale::yes;
    if (const std::uint32_t place = place_in(area_, cell); area_.contains(cell) && known_[place].stale < stale) {
        known_[place].stale = stale;
        (slight ? slightly_stale_ : stale_).push_back(place);
    }
}

bool Viewer::update(Depth depth, Update& update) {
    if (!std::exchange(welcomed_, true)) {
        if (!stage_.welcome_) {
            stage_.welcome_ = see_world(world_);
        }
        update.welcome = stage_.welcome_;
        update.welcome->home = home_of(world_);
        depth = std::max(depth, Depth::totals);
    }
    if (look_.overview_side > 0 && pixels_.empty()) {
        depth = std::max(depth, Depth::totals);
    }
    if (area_ != look_.area) {
        watch(look_.area);
        update.area = area_;
    }
    add_cells(depth, update);
    add_creatures(update.creatures);
    const std::int64_t unseen = std::min<std::int64_t>(
        world_.event_count() - std::exchange(events_seen_, world_.event_count()), events_on_joining);
    update.events.insert(update.events.end(),
                         world_.events().end() - std::min<std::int64_t>(unseen, std::ssize(world_.events())),
                         world_.events().end());
    if (depth >= Depth::panels) {
        add_panels(update);
    }
    if (depth >= Depth::totals) {
        add_totals(update);
    }
    update.exact = depth == Depth::exact && stale_.empty();
    return depth >= Depth::totals || update.area || !update.cells.empty() || !update.creatures.empty() ||
           !update.events.empty() || update.inspection || update.overlay || update.preview || update.people ||
           !update.texts.empty();
}

void Viewer::add_cells(Depth depth, Update& update) {
    if (depth == Depth::exact || world_.tick() >= slight_at_ + slight_every) {
        slight_at_ = world_.tick();
        stale_.append_range(std::exchange(slightly_stale_, {}));
    }
    // In case a rule changes what a thing shows without saying so.
    for (int i = 0; depth >= Depth::totals && !known_.empty() && i < area_.width(); ++i) {
        stale_.push_back(static_cast<std::uint32_t>(next_sweep_++ % known_.size()));
    }
    std::ranges::sort(stale_);
    stale_.erase(std::ranges::unique(stale_).begin(), stale_.end());
    std::size_t sent = 0;
    std::uint32_t last = 0;
    auto next = stale_.begin();
    for (; next != stale_.end() && sent < allowances[thrifty_ ? 1 : 0].things; ++next) {
        SeenCell seen = see_cell(
            world_, area_.min + Cell{static_cast<int>(*next) % area_.width(), static_cast<int>(*next) / area_.width()});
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

void Viewer::add_creatures(CreatureNews& news) {
    const Things& things = world_.things();
    std::vector<Creature> now;
    now.reserve(creatures_.size() + 8);
    for (const Index::Sort sort : stage_.creature_sorts_) {
        things.index().each_in(sort, area_,
                               [&](Cell cell, Index::Key key) { now.push_back({things.from_key(key), cell}); });
    }
    std::ranges::sort(now, {}, &Creature::id);
    auto old = creatures_.begin();
    const auto let_go = [&] { news.gone.push_back(static_cast<std::uint32_t>(old++ - creatures_.begin())); };
    for (std::uint32_t place = 0, stepped = 0; place < now.size(); ++place) {
        Creature& each = now[place];
        while (old != creatures_.end() &&
               (old->id < each.id || (old->id == each.id && steps_between(old->cell, each.cell) > longest_walk))) {
            let_go();
        }
        Creature was{each.id, each.cell};
        if (old != creatures_.end() && old->id == each.id) {
            was = *old++;
        } else {
            news.arrived.push_back({each.id, things.kind_id(each.id), each.cell, std::string(things.name(each.id))});
        }
        for (; was.cell != each.cell; was.cell = was.cell + offsets[direction_of(each.cell - was.cell)]) {
            for (; place - stepped > CreatureNews::longest_gap; stepped += CreatureNews::longest_gap) {
                news.steps.push_back(CreatureNews::skip);
            }
            news.steps.push_back(static_cast<std::uint8_t>((place - std::exchange(stepped, place)) << 3 |
                                                           direction_of(each.cell - was.cell)));
        }
        if (each.doing = see_doing(world_, each.id); each.doing != was.doing) {
            news.doings.emplace_back(place, each.doing);
        }
        if (each.load = load_hash(world_, each.id); each.load != was.load) {
            auto& load = news.loads.emplace_back(place, std::vector<SeenThing>{}).second;
            const auto held = things.held_by(each.id);
            std::ranges::transform(held.first(std::min(held.size(), SeenCell::most_things)), std::back_inserter(load),
                                   [&](ThingId item) { return see_thing(world_, item); });
            use_clocks(load);
        }
    }
    while (old != creatures_.end()) {
        let_go();
    }
    creatures_ = std::move(now);
}

template <class T>
void Viewer::add_if_new(std::size_t panel, T value, std::optional<T>& field) {
    if (const std::uint64_t hash = hash_of(value); std::exchange(panels_.at(panel), hash) != hash) {
        field = std::move(value);
    }
}

void Viewer::add_panels(Update& update) {
    add_if_new(0, inspect(world_, look_.selected), update.inspection);
    if (update.inspection) {
        use_clocks(update.inspection->things);
    }
    add_if_new(1, see_overlay(world_, look_), update.overlay);
    add_if_new(2, see_people(world_, look_.people_from, look_.people), update.people);
    const auto preview = catch_bad_input([&] {
        if (look_.preview.empty()) {
            return Preview{};
        }
        return world_.preview(world_.read_order(parse_order(look_.preview)));
    });
    add_if_new(3, preview ? *preview : Preview{.objection = preview.error().cause}, update.preview);
    add_changes({{"cursor", look_.cursor ? world_.why(*look_.cursor) : ""}}, texts_, update.texts);
}

void Viewer::add_totals(Update& update) {
    add_changes(stage_.figures, figures_, update.figures);
    add_changes(stage_.texts, texts_, update.texts);
    if (look_.overview_side > 0) {
        add_if_new(4, stage_.dots_, update.dots);
        add_patches(update);
    }
}

void Viewer::add_patches(Update& update) {
    const Size size = world_.size();
    const int stride = (std::max(size.width, size.height) - 1) / look_.overview_side + 1;
    const int across = (size.width - 1) / stride + 1;
    const bool first = pixels_.empty();
    pixels_.resize(static_cast<std::size_t>(across) * ((size.height - 1) / stride + 1), UINT16_MAX);
    for (std::size_t left = first ? pixels_.size() : std::min(pixels_.size(), allowances[thrifty_ ? 1 : 0].pixels);
         left > 0; --left) {
        const auto place = static_cast<std::uint32_t>(next_pixel_++ % pixels_.size());
        const std::uint16_t pixel =
            see_pixel(world_, {static_cast<int>(place) % across * stride, static_cast<int>(place) / across * stride});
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
        const Timer::Reading now =
            sent ? world_.clocks().timers()[clock / 2].reading(static_cast<Climate>(clock % 2)) : Timer::Reading{};
        if (sent && sent->second.after(update.tick - sent->first) != now) {
            sent = {update.tick, now};
            update.clocks.emplace_back(clock, now);
        }
    }
}

} // namespace croft
