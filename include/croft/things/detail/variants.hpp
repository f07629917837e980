// Numbers each variant of each kind as it is first made. The number 0 is every kind's plain one.
#pragma once

#include <croft/core/visitor.hpp>
#include <croft/things/variant.hpp>

namespace croft::detail {

class Variants {
public:
    using Number = std::uint16_t;

    std::size_t size() const { return all_.size(); }
    bool has_any(KindId kind) const {
        const auto next = numbers_.lower_bound({kind, {KindId::at(0), INT32_MIN}});
        return next != numbers_.end() && next->first.first == kind;
    }
    KindId kind(Number number) const { return all_.at(number - 1).first; }
    Variant variant(Number number) const { return number == 0 ? Variant{} : all_[number - 1].second; }

    Number number(KindId kind, Variant variant) {
        if (!variant) {
            return 0;
        }
        if (!numbers_.contains({kind, variant})) {
            require(all_.size() < max_variants, "there are too many variants");
            all_.emplace_back(kind, variant);
            numbers_[all_.back()] = static_cast<Number>(all_.size());
        }
        return numbers_.at({kind, variant});
    }

    void visit_as(std::string_view name, Visitor& visit) {
        visit(name, all_);
        if (visit.loading()) {
            numbers_.clear();
            for (std::size_t i = 0; i < all_.size(); ++i) {
                require(i < max_variants && numbers_.emplace(all_[i], i + 1).second, "a variant is numbered twice");
            }
        }
    }

private:
    std::vector<std::pair<KindId, Variant>> all_;
    std::map<std::pair<KindId, Variant>, Number> numbers_;
};

} // namespace croft::detail
