// Numbers each variant of each kind as it is first made. The number 0 is every kind's plain one.
//
// One that is first made in a lane has a passing number, which depends on the threads, until the lanes are closed.
#pragma once

#include <croft/core/lanes.hpp>
#include <croft/core/visitor.hpp>
#include <croft/things/variant.hpp>

#include <algorithm>
#include <map>
#include <mutex>

namespace croft::detail {

class Variants {
public:
    using Number = std::uint16_t;

    std::size_t size() const { return all_.size(); }
    bool has_any(KindId kind) const {
        const auto next = numbers_.lower_bound({kind, {KindId::at(0), INT32_MIN}});
        return next != numbers_.end() && next->first.first == kind;
    }
    KindId kind(Number number) const { return entry(number).first; }
    Variant variant(Number number) const { return number == 0 ? Variant{} : entry(number).second; }

    Number number(KindId kind, Variant variant) {
        if (!variant) {
            return 0;
        }
        const Entry wanted(kind, variant);
        if (const auto found = numbers_.find(wanted); found != numbers_.end()) {
            return found->second;
        }
        if (Lanes::is_in_lane()) {
            return passing_number(wanted);
        }
        require(all_.size() < max_variants, "there are too many variants");
        all_.push_back(wanted);
        return numbers_[wanted] = static_cast<Number>(all_.size());
    }

    /// Gives the lasting number for each passing one, from the lowest.
    std::vector<Number> close_lanes() {
        std::vector<Entry> sorted = passing_;
        std::ranges::sort(sorted);
        for (const auto& [kind, variant] : sorted) {
            number(kind, variant);
        }
        std::vector<Number> lasting;
        for (const Entry& each : std::exchange(passing_, {})) {
            lasting.push_back(numbers_.at(each));
        }
        return lasting;
    }

    void visit_as(std::string_view name, Visitor& visit) {
        visit(name, all_);
        if (visit.loading()) {
            numbers_.clear();
            passing_.clear();
            for (std::size_t i = 0; i < all_.size(); ++i) {
                require(i < max_variants && numbers_.emplace(all_[i], i + 1).second, "a variant is numbered twice");
            }
        }
    }

private:
    using Entry = std::pair<KindId, Variant>;

    Entry entry(Number number) const {
        if (number <= all_.size()) {
            return all_.at(number - 1);
        }
        const std::scoped_lock lock(mutex_);
        return passing_.at(number - all_.size() - 1);
    }

    Number passing_number(const Entry& wanted) {
        const std::scoped_lock lock(mutex_);
        const std::size_t place = std::ranges::find(passing_, wanted) - passing_.begin();
        if (place == passing_.size()) {
            require(all_.size() + place < max_variants, "there are too many variants");
            passing_.push_back(wanted);
        }
        return static_cast<Number>(all_.size() + place + 1);
    }

    std::vector<Entry> all_;
    std::map<Entry, Number> numbers_;
    std::vector<Entry> passing_;
    mutable std::mutex mutex_; ///< for `passing_`
};

} // namespace croft::detail
