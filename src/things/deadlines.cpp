#include <croft/things/deadlines.hpp>

#include <algorithm>
#include <span>

namespace croft {

void Deadlines::set(std::uint32_t key, Value value) {
    const Value before = (*this)[key];
    if (value == before) {
        return;
    }
    count_ = count_ + (before == never ? 1 : 0) - (value == never ? 1 : 0);
    const std::uint32_t page = key / page_size;
    if (page >= pages_.size()) {
        pages_.resize(page + 1);
        page_bounds_.resize(page + 1, never);
    }
    if (!pages_[page]) {
        pages_[page] = std::make_unique<Page>();
        pages_[page]->values.fill(never);
    }
    auto& values = pages_[page]->values;
    std::uint32_t place = leaves + key % page_size;
    values[place] = value;
    for (; place >= 8 && value < values[place / 8 - 1]; place = place / 8 - 1) {
        values[place / 8 - 1] = value;
    }
    page_bounds_[page] = std::min(page_bounds_[page], value);
    bound_ = std::min(bound_, value);
}

void Deadlines::find_due(Value now, std::vector<std::uint32_t>& due) {
    if (bound_ > now) {
        return;
    }
    lines_.clear();
    for (std::uint32_t page = 0; page < pages_.size(); ++page) {
        if (page_bounds_[page] <= now) {
            lines_.push_back({page, 0});
            __builtin_prefetch(pages_[page].get());
        }
    }
    // A level at a time, so that the waits for memory overlap.
    for (std::size_t next = 0; next < lines_.size(); ++next) {
        const Line line = lines_[next];
        const auto& values = pages_[line.page]->values;
        for (std::uint32_t place = line.first; place < line.first + 8; ++place) {
            if (values[place] <= now && place >= leaves) {
                due.push_back(line.page * page_size + place - leaves);
            } else if (values[place] <= now) {
                lines_.push_back({line.page, 8 * (place + 1)});
                __builtin_prefetch(&values[std::size_t{8} * (place + 1)]);
            }
        }
    }
    // The bounds leave out what is due, which is about to be set again.
    for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
        auto& values = pages_[line->page]->values;
        Value least = never;
        for (const Value value : std::span(values).subspan(line->first, 8)) {
            least = std::min(least, value > now ? value : never);
        }
        (line->first > 0 ? values[line->first / 8 - 1] : page_bounds_[line->page]) = least;
    }
    bound_ = std::ranges::min(page_bounds_);
}

} // namespace croft
