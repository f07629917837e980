// A deadline for some of many keys, from which those that are due are found at a cost that goes with their number.
//
// Above each eight values is a bound on their least, and so on up. The bounds are only hints, and never affect a
// result.
#pragma once

#include <croft/core/detail/pages.hpp>

#include <limits>

namespace croft {

class Deadlines {
public:
    using Value = std::int64_t;
    static constexpr Value never = std::numeric_limits<Value>::max();

    Value operator[](std::uint32_t key) const {
        const Value* value = values_.find(key);
        return value != nullptr ? *value : never;
    }
    /// `never` takes the deadline away. Lanes may set different keys at once.
    void set(std::uint32_t key, Value value);
    /// False only if none is due.
    bool may_be_due(Value now) const { return bound_ <= now; }
    /// Appends the keys whose deadlines are at most `now`, in order. The caller must then `set` each to something
    /// later.
    void find_due(Value now, std::vector<std::uint32_t>& due);

    /// Calls `use(key, value)` in order.
    void each(auto&& use) const { each_of(values_, use); }

    /// `may_have(key)` is asked of each that is loaded.
    void fields(Visitor& visit, const std::function<bool(std::uint32_t)>& may_have);

private:
    static constexpr std::uint32_t page_size = 4096;
    static constexpr std::uint32_t leaves = 8 + 64 + 512;

    static void each_of(auto& values, auto&& use) {
        detail::read_through(values, [&](std::size_t key, Value value) {
            if (value != never) {
                use(static_cast<std::uint32_t>(key), value);
            }
        });
    }

    /// A page's tree, laid out by levels. The children of place n are the cache line from 8 * (n + 1); the top's are
    /// the first. The places from `leaves` on are the page's values.
    struct alignas(64) Bounds {
        std::array<Value, leaves> places;
    };
    struct Line {
        std::uint32_t page;
        std::uint32_t first;
    };

    std::span<const Value, 8> values_in(Line line) const;
    void add_page_for(std::uint32_t key);

    detail::Pages<Value, page_size> values_;
    detail::PageTable<Bounds> bounds_;
    detail::Pages<Value, 64> page_bounds_;
    Value bound_ = never;
    std::vector<Line> lines_;
};

} // namespace croft
