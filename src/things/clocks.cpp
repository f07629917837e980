#include <croft/core/random.hpp>
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/things/clocks.hpp>
#include <croft/things/detail/upkeep.hpp>

namespace croft {
namespace {

static_assert(std::to_underlying(Climate::outdoors) == 0 && std::to_underlying(Climate::indoors) == 1);

constexpr std::size_t prefetched_together = 32;

int checked_rate(const TimerDef& def, Climate climate) {
    const int rate = def.rate(climate);
    require(rate >= 0 && rate <= 4 * units_per_tick, "a clock runs at from none to four times the usual rate");
    return rate;
}

} // namespace

Timer::Timer(TimerDef def, std::uint32_t place, const Things& things, const Rooms& rooms, std::uint64_t seed)
    : def_(std::move(def)), place_(place), things_(things), rooms_(rooms), seed_(seed) {}

Units Timer::span(ThingId thing) const {
    const Duration duration = def_.by_kind[things_.kind_id(thing).index];
    const Units whole = Units{duration.ticks} * units_per_tick;
    if (duration.spread == 0) {
        return whole;
    }
    const Units reach = whole * duration.spread / 100;
    return whole - reach + static_cast<Units>(scramble(seed_ + thing.number()) % (2 * reach + 1));
}

const Timer::Clock* Timer::clock_of(std::uint32_t key) const {
    for (const Clock& clock : clocks_) {
        if (clock.deadlines[key] != Deadlines::never) {
            return &clock;
        }
    }
    return nullptr;
}

Units Timer::left(ThingId thing) const {
    const Clock* clock = clock_of(thing.index);
    if (clock == nullptr) {
        return 0;
    }
    const Units deadline = clock->deadlines[thing.index];
    const bool needs_span = (deadline & refill_mask) != clock->refills;
    return Stamp{.deadline = deadline, .span = needs_span ? span(thing) : 0}.left(*clock);
}

std::optional<Timer::Stamp> Timer::stamp(ThingId thing) const {
    const Clock* clock = clock_of(thing.index);
    if (clock == nullptr) {
        return std::nullopt;
    }
    return Stamp{2 * place_ + static_cast<std::uint32_t>(clock - clocks_.data()), clock->deadlines[thing.index],
                 span(thing)};
}
void Timer::start(ThingId thing, Units left) {
    require(applies(things_.kind_id(thing)) && left >= 0 && left <= span(thing),
            "a timer starts within the duration of a kind that has one");
    const auto climate = std::to_underlying(climate_of(thing));
    Clock& clock = clocks_[climate];
    clocks_[1 - climate].deadlines.set(thing.index, Deadlines::never);
    clock.deadlines.set(thing.index, (clock.reading + left) << refill_bits | clock.refills);
    things_.notice(thing);
}

void Timer::stop(ThingId thing) {
    for (Clock& clock : clocks_) {
        clock.deadlines.set(thing.index, Deadlines::never);
    }
    things_.notice(thing);
}

void Timer::refill(Climate climate) {
    Clock& clock = clocks_[std::to_underlying(climate)];
    clock.refills = (clock.refills + 1) & refill_mask;
    clock.refilled_at = clock.reading;
}

void Timer::set_steady_rate(int rate) {
    require(rate >= 0 && rate <= 4 * units_per_tick, "a clock runs at from none to four times the usual rate");
    steady_rate_ = rate;
}

Clocks::Clocks(Things& things, const Rooms& rooms, std::uint64_t seed)
    : things_(things), rooms_(rooms), seed_(seed), by_kind_(things.content().kinds().size()) {
    things.watch(*this, {.name = "clocks", .scope = Scope::local});
}

Timer& Clocks::add(TimerDef def) {
    require(def.by_kind.size() == by_kind_.size() && def.expire && things_.size() == 0 && find(def.name) == nullptr,
            "a timer needs a new name, a duration for each kind and `expire`, and comes before any thing");
    const auto stream = hash_state([&](Visitor& visit) { visit("name", def.name); });
    Timer& timer = timers_.emplace_back(std::move(def), static_cast<std::uint32_t>(timers_.size()), things_, rooms_,
                                        Random(seed_, stream).bits());
    in_order_.push_back(&timer);
    for (std::size_t kind = 0; kind < by_kind_.size(); ++kind) {
        if (timer.applies(KindId::at(kind))) {
            by_kind_[kind].push_back(&timer);
        }
    }
    return timer;
}

Timer* Clocks::find(std::string_view name) {
    const auto found = std::ranges::find(timers_, name, &Timer::name);
    return found != timers_.end() ? &*found : nullptr;
}

void Clocks::created(ThingId thing, ThingId source) {
    for (Timer* timer : of(things_.kind_id(thing))) {
        if (source && timer->running(source)) {
            timer->start(thing, std::min(timer->left(source), timer->span(thing)));
        } else if (!source && (!timer->def_.starts || timer->def_.starts(things_.kind_id(thing)))) {
            timer->start(thing);
        }
    }
}

void Clocks::merging(ThingId from, int count, ThingId into) {
    for (Timer* timer : of(things_.kind_id(into))) {
        if (timer->running(from) || timer->running(into)) {
            const Units total = timer->left(from) * count + timer->left(into) * things_.count(into);
            timer->start(into, std::min(total / (count + things_.count(into)), timer->span(into)));
        }
    }
}

void Clocks::placed(ThingId thing) {
    for (Timer* timer : of(things_.kind_id(thing))) {
        const Timer::Clock* clock = timer->def_.rate ? timer->clock_of(thing.index) : nullptr;
        if (clock != nullptr && clock != &timer->clocks_[std::to_underlying(timer->climate_of(thing))]) {
            timer->start(thing, timer->left(thing));
        }
    }
    for (const ThingId held : things_.held_by(thing)) {
        placed(held);
    }
}

void Clocks::ending(ThingId thing) {
    for (Timer* timer : of(things_.kind_id(thing))) {
        timer->stop(thing);
    }
}

void Clocks::follow(const Crowd& crowd) {
    // The only way in to a room is by a door, or through its wall.
    for (const Crowd::Move& move : crowd.barrier_moves()) {
        if (rooms_.climate(move.from) != rooms_.climate(move.to)) {
            placed(things_.from_walker(move.who));
        }
    }
}
void Clocks::follow(std::span<const Cell> cells) {
    for (const Cell cell : cells) {
        things_.each_near(cell, 0, [&](ThingId thing) { placed(thing); });
    }
}

void Clocks::advance(Threads& threads, const std::function<void()>& settle) {
    // All move first, so that what one timer's expiry makes does not lose a tick on the next.
    for (Timer* timer : in_order_) {
        auto& [outdoors, indoors] = timer->clocks_;
        outdoors.rate = indoors.rate = timer->steady_rate_;
        if (timer->def_.rate) {
            outdoors.rate = checked_rate(timer->def_, Climate::outdoors);
            indoors.rate = checked_rate(timer->def_, Climate::indoors);
        }
        outdoors.reading += outdoors.rate;
        indoors.reading += indoors.rate;
    }
    for (Timer* timer : in_order_) {
        if (const auto& [outdoors, indoors] = timer->clocks_; outdoors.may_have_due() || indoors.may_have_due()) {
            expire_due(*timer, threads, settle);
        }
    }
}

void Clocks::expire_due(Timer& timer, Threads& threads, const std::function<void()>& settle) {
    due_.clear();
    for (Timer::Clock& clock : timer.clocks_) {
        const auto before = std::ssize(due_);
        clock.deadlines.find_due(clock.latest_due(), due_);
        std::inplace_merge(due_.begin(), due_.begin() + before, due_.end());
    }
    // Settling now and then keeps the logs small.
    constexpr std::size_t between_settling = 4096;
    const bool is_local = timer.def_.scope == Scope::local && things_.allows_lanes();
    for (std::size_t first = 0; first < due_.size(); first += between_settling) {
        const auto keys = std::span(due_).subspan(first, std::min(between_settling, due_.size() - first));
        if (is_local && keys.size() >= Lanes::worth_sharing) {
            expire_in_lanes(timer, threads, keys);
        } else {
            expire_each(timer, keys);
        }
        settle();
    }
}

void Clocks::expire_in_lanes(Timer& timer, Threads& threads, std::span<const std::uint32_t> keys) {
    const auto place_of = [&](std::uint32_t item) -> std::optional<Cell> {
        constexpr std::size_t ahead = 16;
        detail::ThingsUpkeep::prefetch(things_, keys[std::min(item + ahead, keys.size() - 1)]);
        const ThingId thing = things_.from_key(keys[item]);
        if (!things_.alive(thing) || things_.kind(thing).form == Form::creature) {
            return std::nullopt;
        }
        // A site can be larger than any kind.
        if (things_.any_large() && things_.area(thing).height() > max_side_in_lanes) {
            return std::nullopt;
        }
        return things_.cell(thing);
    };
    const auto expire_items = [&](std::span<const std::uint32_t> items) {
        std::array<std::uint32_t, prefetched_together> some{};
        for (std::size_t first = 0; first < items.size(); first += some.size()) {
            const std::size_t count = std::min(some.size(), items.size() - first);
            std::ranges::transform(items.subspan(first, count), some.begin(), [&](auto item) { return keys[item]; });
            expire_each(timer, std::span(some).first(count));
        }
    };
    // A copy, as an expiry may run lanes of its own.
    const std::vector rest(std::from_range, things_.lanes().run(threads, keys.size(), place_of, expire_items));
    expire_items(rest);
}

void Clocks::expire_each(Timer& timer, std::span<const std::uint32_t> keys) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i % prefetched_together == 0) {
            detail::ThingsUpkeep::prefetch(things_, keys.subspan(i, std::min(prefetched_together, keys.size() - i)));
        }
        expire(timer, keys[i]);
    }
}

void Clocks::expire(Timer& timer, std::uint32_t key) {
    // An earlier expiry may have ended this one, given its place to another, or moved it.
    const ThingId thing = things_.from_key(key);
    if (!timer.running(thing)) {
        return;
    }
    if (Lanes::is_in_lane() && Lanes::of(things_.cell(thing)) != Lanes::current()) {
        things_.lanes().serially([this, &timer, key] { expire(timer, key); });
    } else if (const Units left = timer.left(thing); left > 0) {
        timer.start(thing, left);
    } else {
        timer.stop(thing);
        timer.def_.expire(thing);
    }
}

void Clocks::audit(Violations& violations) const {
    for (const Timer& timer : timers_) {
        for (const Climate climate : {Climate::outdoors, Climate::indoors}) {
            const Timer::Clock& clock = timer.clocks_[std::to_underlying(climate)];
            clock.deadlines.each([&](std::uint32_t key, Units deadline) {
                const ThingId thing = things_.from_key(key);
                const bool right = things_.alive(thing) && timer.applies(things_.kind_id(thing)) &&
                                   (!timer.def_.rate || timer.climate_of(thing) == climate) &&
                                   deadline >> Timer::refill_bits >= clock.reading;
                if (!right && violations.size() < max_violations) {
                    violations.push_back(concat("the ", timer.name(), " timer of thing ", thing.number(),
                                                " is on the wrong clock, or overdue"));
                }
            });
        }
    }
}

void Clocks::fields(Visitor& visit) {
    if (visit.loading()) {
        unsaved_.clear();
    }
    for (Timer& timer : timers_) {
        const auto may_have = [&](std::uint32_t key) {
            return key < things_.capacity() && things_.alive(things_.from_key(key)) &&
                   timer.applies(things_.kind_id(things_.from_key(key)));
        };
        bool saved = !visit.loading();
        visit.group(timer.name(), [&] {
            visit("saved", saved);
            for (Timer::Clock& clock : timer.clocks_) {
                visit("reading", clock.reading);
                visit("refills", clock.refills);
                visit("refilled_at", clock.refilled_at);
                visit.group("deadlines", [&] { clock.deadlines.fields(visit, may_have); });
            }
        });
        if (!saved) {
            unsaved_.push_back(&timer);
        }
    }
}

void Clocks::rebuild() {
    for (Timer* timer : std::exchange(unsaved_, {})) {
        things_.each([&](ThingId thing) {
            if (const KindId kind = things_.kind_id(thing);
                timer->applies(kind) && (!timer->def_.starts || timer->def_.starts(kind))) {
                timer->start(thing);
            }
        });
    }
}

} // namespace croft
