// A deadline for some of many keys, from which those that are due are found at a cost that goes with their number.
//
// Above each eight values is a bound on their least, and so on up. The bounds are only hints, and never affect a
// result.
#pragma once

#include <croft/core/error.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace croft {

class Deadlines {
public:
    using Value = std::int64_t;
    static constexpr Value never = std::numeric_limits<Value>::max();

    std::size_t size() const { return count_; }
    Value operator[](std::uint32_t key) const {
        return key / page_size < pages_.size() && pages_[key / page_size]
                   ? pages_[key / page_size]->values[leaves + key % page_size]
                   : never;
    }
    /// `never` takes the deadline away.
    void set(std::uint32_t key, Value value);
    /// Appends the keys whose deadlines are at most `now`, in order. The caller must then `set` each to something
    /// later.
    void find_due(Value now, std::vector<std::uint32_t>& due);

    /// Calls `use(key, value)` in order.
    void each(auto&& use) const {
        for (std::uint32_t page = 0; page < pages_.size(); ++page) {
            for (std::uint32_t i = 0; pages_[page] && i < page_size; ++i) {
                if (const Value value = pages_[page]->values[leaves + i]; value != never) {
                    use(page * page_size + i, value);
                }
            }
        }
    }

    /// `may_have(key)` is asked of each that is loaded.
    void fields(auto& visit, auto&& may_have) {
        const std::size_t count = visit.count(count_);
        const auto entry = [&](std::uint32_t key, Value value) {
            visit("key", key);
            visit("value", value);
            if (visit.loading()) {
                require(may_have(key), "a timer runs for a thing that has none");
                set(key, value);
            }
        };
        if (!visit.loading()) {
            each(entry);
            return;
        }
        *this = {};
        for (std::size_t i = 0; i < count; ++i) {
            entry(0, 0);
        }
    }

private:
    static constexpr std::uint32_t page_size = 4096;
    static constexpr std::uint32_t leaves = 8 + 64 + 512;

    /// A tree laid out by levels. The children of place n are the cache line from 8 * (n + 1); the top's are the first.
    struct alignas(64) Page {
        std::array<Value, leaves + page_size> values;
    };
    struct Line {
        std::uint32_t page;
        std::uint32_t first;
    };

    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<Value> page_bounds_;
    Value bound_ = never;
    std::size_t count_ = 0;
    std::vector<Line> lines_;
};

} // namespace croft
