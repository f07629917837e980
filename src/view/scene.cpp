#include <croft/view/scene.hpp>

namespace croft {
namespace {

constexpr int most_timers = 4096;
constexpr std::size_t most_entries = 200'000;
constexpr Units latest = Units{1} << 48;

template <class T>
void replace(T& kept, std::optional<T>& news) {
    if (news) {
        kept = std::move(*news);
    }
}

/// Makes every text in a message printable. It follows the field lists, so that a new field cannot be missed.
struct TextCleaner {
    template <class T>
    void operator()(std::string_view /*name*/, T& value) {
        clean(value);
    }

    template <class T>
    void clean(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            return;
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = printable(value);
        } else if constexpr (requires { value.fields(*this); }) {
            value.fields(*this);
        } else if constexpr (requires { value.has_value(); }) {
            if (value) {
                clean(*value);
            }
        } else if constexpr (requires { value.first; }) {
            clean(value.first);
            clean(value.second);
        } else if constexpr (requires { value.key_comp(); }) {
            for (auto& [key, item] : std::exchange(value, {})) {
                clean(item);
                value[printable(key)] = std::move(item);
            }
        } else {
            for (auto& item : value) {
                clean(item);
            }
        }
    }
};

void clean_texts(Update& update) {
    if (!update.welcome) {
        TextCleaner().clean(update);
        return;
    }
    // The content is lines of TOML, and its reader checks the names in it.
    std::string content = std::exchange(update.welcome->content, "");
    TextCleaner().clean(update);
    update.welcome->content = std::move(content);
}

} // namespace

Result<> Scene::apply(Update update) try {
    clean_texts(update);
    farewell = update.farewell;
    if (!farewell.empty()) {
        return {};
    }
    if (update.welcome) {
        take(std::move(*update.welcome));
    }
    require(is_ready() && update.tick >= 0 && update.tick < Tick{1} << 40, "it has no welcome, or no tick");
    tick_ = update.tick;
    exact_ = update.exact;
    for (const auto& [clock, now] : update.clocks) {
        require(now.rate >= 0 && now.rate <= 4 * units_per_tick &&
                    std::max(std::abs(now.reading), std::abs(now.refilled_at)) < latest,
                "a clock runs wild");
        clocks_.at(clock) = {tick_, now};
    }
    if (update.area) {
        take(*update.area);
    }
    std::size_t next = 0;
    for (auto& [gap, cell] : update.cells) {
        require(cell.terrain.index < content_->terrains().size(), "a cell is of no kind");
        check(cell.things);
        next += gap;
        cells_.at(next) = std::move(cell);
    }
    take(std::move(update.creatures));
    std::ranges::for_each(update.patches, [this](const Patch& patch) { take(patch); });
    take_advice(update);
    take_panels(update);
    return {};
} catch (const std::exception& fault) {
    content_ = nullptr;
    return refuse(concat("the server sent an update that makes no sense: ", printable(fault.what())));
}

void Scene::take(Welcome welcome) {
    require(welcome.size.valid() && welcome.size.contains(welcome.home) && welcome.timers >= 0 &&
                welcome.timers <= most_timers,
            "its world is past the limits");
    const Value layer = or_throw(Value::parse(welcome.content, "the server's content"));
    welcome.keys.presentation = {or_throw(Value::parse(welcome.presentation, "the server's content")).at("all")};
    Scene fresh;
    fresh.content_ =
        std::make_shared<const Content>(or_throw(Content::from({&layer, 1}, welcome.keys, welcome.numbering)));
    require(welcome.faction.index < fresh.content_->factions().size(), "it is for no faction");
    for (const Kind& kind : fresh.content_->kinds()) {
        fresh.longest_side_ = std::max({fresh.longest_side_, kind.size.width, kind.size.height});
    }
    fresh.home = welcome.home;
    fresh.generation_ = generation_ + 1;
    fresh.clocks_.resize(std::size_t{2} * welcome.timers);
    fresh.welcome_ = std::move(welcome);
    fresh.events = std::move(events);
    fresh.event_count = event_count;
    fresh.receipts = std::move(receipts);

    *this = std::move(fresh);
}

void Scene::take(Area area) {
    require(area == Look{}.area ||
                (!area.empty() && area == area.clipped(welcome_.size.area()) && area.cell_count() <= Look::most_cells),
            "its area is past the limits");
    std::vector<SeenCell> cells(area.cell_count());
    area.clipped(area_).each([&](Cell cell) {
        cells[static_cast<std::size_t>(cell.y - area.min.y) * area.width() + cell.x - area.min.x] =
            std::move(cells_[place(cell)]);
    });
    cells_ = std::move(cells);
    area_ = area;
}

void Scene::check(FactionId faction) const {
    require(!faction || faction.index < content_->factions().size(), "something is of no faction");
}

void Scene::check(const std::vector<SeenThing>& things) const {
    require(things.size() <= SeenCell::most_things + 1, "a pile is past the limit");
    for (const SeenThing& thing : things) {
        require(thing.kind.index < content_->kinds().size(), "a thing is of no kind");
        check(thing.owner);
        require(!thing.variant.material || thing.variant.material.index < content_->kinds().size(),
                "a thing is made of no kind");
        if (thing.footprint) {
            const Area area = thing.footprint->area;
            require(welcome_.size.contains(area.min) && welcome_.size.contains(area.max) && !area.empty() &&
                        std::max(area.width(), area.height()) <= max_thing_side,
                    "a thing is past the largest size");
        }
        for (const Gauge& gauge : thing.gauges) {
            require(!gauge.stamp ||
                        (gauge.stamp->clock < clocks_.size() && gauge.stamp->span > 0 && gauge.stamp->span < latest),
                    "a thing is on no clock");
        }
    }
}

void Scene::take(CreatureNews news) {
    for (const std::uint32_t gone : news.gone) {
        creatures_.at(gone).id = {};
    }
    std::erase_if(creatures_, [](const SeenCreature& each) { return !each.id; });
    for (CreatureNews::Arrival& each : news.arrived) {
        require((*content_)[each.kind].form == Form::creature && welcome_.size.contains(each.cell) &&
                    std::ssize(creatures_) < Look::most_cells,
                "a creature is none");
        check(each.owner);
        creatures_.push_back({.id = each.id,
                              .kind = each.kind,
                              .cell = each.cell,
                              .name = std::move(each.name),
                              .owner = each.owner,
                              .x = static_cast<float>(each.cell.x),
                              .y = static_cast<float>(each.cell.y)});
    }
    if (!news.arrived.empty()) {
        std::ranges::sort(creatures_, {}, &SeenCreature::id);
    }
    std::size_t next = 0;
    for (const std::uint8_t step : news.steps) {
        if (step == CreatureNews::skip) {
            next += CreatureNews::longest_gap;
            continue;
        }
        next += step >> 3;
        Cell& cell = creatures_.at(next).cell;
        cell = cell + offsets[step & 7];
        require(welcome_.size.contains(cell), "a creature walks off the map");
    }
    for (const auto& [place, doing] : news.doings) {
        require(doing.facing <= offsets.size() && (!doing.action || doing.action.index < welcome_.actions.size()),
                "a creature does nothing known");
        creatures_.at(place).doing = doing;
    }
    for (auto& [place, load] : news.loads) {
        check(load);
        creatures_.at(place).load = std::move(load);
    }
}

void Scene::take(const Patch& patch) {
    require(patch.stride >= 1 && patch.stride <= max_map_side, "the coarse map has no scale");
    const Size size{(welcome_.size.width - 1) / patch.stride + 1, (welcome_.size.height - 1) / patch.stride + 1};
    require(size.cell_count() <= 1U << 22 && patch.first + patch.pixels.size() <= size.cell_count(),
            "the coarse map is past the limits");
    if (overview.pixels.empty() || overview.stride != patch.stride) {
        overview = {patch.stride, size, std::vector(size.cell_count(), Overview::unknown),
                    std::vector(size.height, true)};
    }
    for (std::size_t i = patch.first; const std::uint16_t pixel : patch.pixels) {
        require(pixel < content_->terrains().size() ||
                    (pixel >= Patch::first_kind && pixel < Patch::first_kind + content_->kinds().size()),
                "a pixel is of no kind");
        overview.fresh_rows[i / size.width] = true;
        overview.pixels[i++] = pixel;
    }
}

void Scene::check_kind_if_any(KindId kind) const {
    require(!kind || kind.index < content_->kinds().size(), "something is of no kind");
}

void Scene::check(const std::optional<std::vector<Person>>& some) const {
    if (!some) {
        return;
    }
    for (const Person& person : *some) {
        require(person.kind.index < content_->kinds().size() &&
                    std::ranges::none_of(
                        person.gauges, [](const Gauge& gauge) { return gauge.stamp.has_value(); }),
                "a person makes no sense");
    }
}

void Scene::check(const std::optional<std::vector<PageRow>>& rows) const {
    if (!rows) {
        return;
    }
    for (const PageRow& row : *rows) {
        for (const KindId kind : row.kinds) {
            require(kind.index < content_->kinds().size(), "a page shows no kind");
        }
        for (const PageRow::Dot& dot : row.time_lapse) {
            require(dot.kind.index < content_->kinds().size(), "a time-lapse shows no kind");
        }
    }
}

void Scene::take_advice(Update& update) {
    check(update.page);
    check(update.questions);
    check(update.people);
    check(update.bar);
    for (const SeenAlert& alert : update.alerts.value_or({})) {
        check_kind_if_any(alert.lacks);
    }
    if (update.chain) {
        check_kind_if_any(update.chain->lacks);
        for (const ChainLink& link : update.chain->links) {
            check_kind_if_any(link.lacks);
        }
    }
    if (update.chronicle) {
        for (const auto& [kind, series] : update.chronicle->counts) {
            require(kind.index < content_->kinds().size() && series.size() == update.chronicle->sample_ticks.size(),
                    "a graph makes no sense");
        }
    }
    replace(alerts, update.alerts);
    replace(bar, update.bar);
    replace(groups, update.groups);
    replace(home, update.home);
    replace(chronicle, update.chronicle);
    replace(choices, update.choices);
    replace(chain, update.chain);
    replace(settings, update.settings);
    replace(page, update.page);
    replace(questions, update.questions);
    replace(locks, update.locks);
}

void Scene::take_panels(Update& update) {
    for (auto& [name, number] : update.figures) {
        figures[name] = number;
    }
    for (auto& [name, words] : update.texts) {
        texts[name] = std::move(words);
    }
    require(figures.size() + texts.size() + receipts.size() <= most_entries, "it has too many figures");
    for (Event& event : update.events) {
        check(event.faction);
        events.push_back(std::move(event));
        if (events.size() > kept_events) {
            events.pop_front();
        }
        ++event_count;
    }
    std::ranges::move(update.receipts, std::back_inserter(receipts));
    if (update.inspection) {
        check(update.inspection->things);
        require(!update.inspection->id || !update.inspection->things.empty(), "an inspection is of nothing");
    }
    for (const auto& [cell, faction] : update.dots.value_or({})) {
        check(faction);
    }
    for (const Player& player : update.players.value_or({})) {
        check(player.faction);
    }
    replace(dots, update.dots);
    replace(inspection, update.inspection);
    replace(overlay_names, update.overlay_names);
    replace(overlay, update.overlay);
    replace(preview, update.preview);
    replace(people, update.people);
    replace(players, update.players);
    replace(timings, update.timings);
}

const SeenCreature* Scene::creature(ThingId id) const {
    const auto found = std::ranges::lower_bound(creatures_, id, {}, &SeenCreature::id);
    return found != creatures_.end() && found->id == id ? &*found : nullptr;
}

Timer::Reading Scene::reading(const Timer::Stamp& stamp) const {
    const auto& [read_at, then] = clocks_[stamp.clock];
    return then.after(tick_ - read_at);
}

double Scene::value(const Gauge& gauge) const {
    if (!gauge.stamp) {
        return static_cast<double>(gauge.value) / Gauge::scale;
    }
    const double passed = Timer::percent_passed(gauge.stamp->left(reading(*gauge.stamp)), gauge.stamp->span);
    return gauge.falls ? 100 - passed : passed;
}

std::optional<Tick> Scene::ticks_left(const Gauge& gauge) const {
    const Timer::Reading now = gauge.stamp ? reading(*gauge.stamp) : Timer::Reading{};
    return now.rate > 0 ? std::optional(gauge.stamp->left(now) / now.rate) : std::nullopt;
}

} // namespace croft
