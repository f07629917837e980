#include <croft/core/lanes.hpp>
#include <croft/things/detail/deadlines.hpp>

#include <algorithm>
#include <atomic>
#include <span>

namespace croft {
namespace {

/// Says whether the bound was higher. If not, those above it are low enough too, or another lane is seeing to them.
bool lower_bound_to(Deadlines::Value& bound, Deadlines::Value value) {
    const std::atomic_ref shared(bound);
    for (Deadlines::Value seen = shared.load(std::memory_order_relaxed); value < seen;) {
        if (!Lanes::is_in_lane()) {
            bound = value;
            return true;
        }
        if (shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
            return true;
        }
    }
    return false;
}

} // namespace

/// The values come last, as they tell other lanes that the rest is there.
void Deadlines::add_page_for(std::uint32_t key) {
    page_bounds_.make_room_for(key / page_size, never);
    bounds_.add(key / page_size, [](Bounds& bounds) { bounds.places.fill(never); });
    values_.make_room_for(key, never);
}

void Deadlines::set(std::uint32_t key, Value value) {
    const Value* before = values_.find(key);
    if (value == (before != nullptr ? *before : never)) {
        return;
    }
    if (before == nullptr) {
        add_page_for(key);
    }
    values_.edit(key) = value;
    if (value == never) {
        return;
    }
    auto& bounds = bounds_[key / page_size].places;
    for (std::uint32_t place = leaves + key % page_size; place >= 8; place = place / 8 - 1) {
        if (!lower_bound_to(bounds[place / 8 - 1], value)) {
            return;
        }
    }
    if (lower_bound_to(page_bounds_.edit(key / page_size), value)) {
        lower_bound_to(bound_, value);
    }
}

inline std::span<const Deadlines::Value, 8> Deadlines::values_in(Line line) const {
    const Value* first = line.first < leaves ? &bounds_[line.page].places[line.first]
                                             : &values_[line.page * page_size + line.first - leaves];
    return std::span<const Value, 8>(first, 8);
}

void Deadlines::find_due(Value now, std::vector<std::uint32_t>& due) {
    if (!may_be_due(now)) {
        return;
    }
    lines_.clear();
    bound_ = never;
    detail::read_through(page_bounds_, [&](std::size_t page, Value bound) {
        if (bound <= now) {
            lines_.push_back({static_cast<std::uint32_t>(page), 0});
            __builtin_prefetch(&bounds_[page]);
        } else {
            bound_ = std::min(bound_, bound);
        }
    });
    // A level at a time, so that the waits for memory overlap.
    for (std::size_t next = 0; next < lines_.size(); ++next) {
        const Line line = lines_[next];
        const auto values = values_in(line);
        for (std::uint32_t place = line.first; place < line.first + 8; ++place) {
            if (values[place - line.first] > now) {
                continue;
            }
            if (place >= leaves) {
                due.push_back(line.page * page_size + place - leaves);
            } else {
                lines_.push_back({line.page, 8 * (place + 1)});
                __builtin_prefetch(values_in(lines_.back()).data());
            }
        }
    }
    // The bounds leave out what is due, which is about to be set again.
    for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
        Value least = never;
        for (const Value value : values_in(*line)) {
            least = std::min(least, value > now ? value : never);
        }
        if (line->first > 0) {
            bounds_[line->page].places[line->first / 8 - 1] = least;
        } else {
            page_bounds_.edit(line->page) = least;
            bound_ = std::min(bound_, least);
        }
    }
}

void Deadlines::fields(Visitor& visit, const std::function<bool(std::uint32_t)>& may_have) {
    if (!visit.loading()) {
        const auto write = [](Visitor& out, auto& values) {
            out.count(detail::count_elements(values, [](Value value) { return value != never; }));
            each_of(values, [&](std::uint32_t key, Value value) {
                out("key", key);
                out("value", value);
            });
        };
        detail::write_pages(visit, write, values_);
        return;
    }
    const std::size_t count = visit.count(0);
    *this = {};
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t key = 0;
        Value value = 0;
        visit("key", key);
        visit("value", value);
        require(may_have(key), "a timer runs for a thing that has none");
        set(key, value);
    }
}

} // namespace croft
