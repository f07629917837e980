#include <croft/things/detail/deadlines.hpp>

#include <algorithm>
#include <span>

namespace croft {

void Deadlines::set(std::uint32_t key, Value value) {
    const Value before = (*this)[key];
    if (value == before) {
        return;
    }
    if (before == never) {
        ++count_;
    } else if (value == never) {
        --count_;
    }
    const std::uint32_t page = key / page_size;
    if (page >= bounds_.size()) {
        bounds_.resize(page + 1);
        page_bounds_.resize(page + 1, never);
    }
    if (!values_.has_page(page)) {
        bounds_[page] = std::make_unique<Bounds>();
        bounds_[page]->places.fill(never);
        std::ranges::fill(values_.add_page(page), never);
    }
    values_.edit(key) = value;
    auto& bounds = bounds_[page]->places;
    for (std::uint32_t place = leaves + key % page_size; place >= 8 && value < bounds[place / 8 - 1];
         place = place / 8 - 1) {
        bounds[place / 8 - 1] = value;
    }
    page_bounds_[page] = std::min(page_bounds_[page], value);
    bound_ = std::min(bound_, value);
}

inline std::span<const Deadlines::Value, 8> Deadlines::values_in(Line line) const {
    const Value* first = line.first < leaves ? &bounds_[line.page]->places[line.first]
                                             : &values_[line.page * page_size + line.first - leaves];
    return std::span<const Value, 8>(first, 8);
}

void Deadlines::find_due(Value now, std::vector<std::uint32_t>& due) {
    if (!may_be_due(now)) {
        return;
    }
    lines_.clear();
    for (std::uint32_t page = 0; page < bounds_.size(); ++page) {
        if (page_bounds_[page] <= now) {
            lines_.push_back({page, 0});
            __builtin_prefetch(bounds_[page].get());
        }
    }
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
            bounds_[line->page]->places[line->first / 8 - 1] = least;
        } else {
            page_bounds_[line->page] = least;
        }
    }
    bound_ = std::ranges::min(page_bounds_);
}

void Deadlines::fields(Visitor& visit, const std::function<bool(std::uint32_t)>& may_have) {
    const std::size_t count = visit.count(count_);
    if (!visit.loading()) {
        const auto write = [](Visitor& out, auto& values) {
            each_of(values, [&](std::uint32_t key, Value value) {
                out("key", key);
                out("value", value);
            });
        };
        detail::write_pages(visit, write, values_);
        return;
    }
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
