// The ids of things that have ended, kept for others of the same kind.
//
// A timer or a component takes a page for each run of ids that has any use for it. If a berry could have the id of any
// felled tree, each would soon need every page.
#pragma once

#include <croft/content/content.hpp>

namespace croft {

class Visitor;

class FreeIds {
public:
    explicit FreeIds(std::size_t kinds) : by_kind_(kinds) {}

    std::size_t size() const { return count_; }
    void add(KindId kind, std::uint32_t place) {
        by_kind_[kind.index].push_back(place);
        ++count_;
    }
    /// None if a new id is better. One of another kind is given only once a third of all `ids` are free.
    std::optional<std::uint32_t> take(KindId kind, std::size_t ids) {
        auto* places = &by_kind_[kind.index];
        if (places->empty() && 3 * count_ > ids) {
            places = &*std::ranges::max_element(by_kind_, {}, [](const auto& list) { return list.size(); });
        }
        if (places->empty()) {
            return std::nullopt;
        }
        const std::uint32_t place = places->back();
        places->pop_back();
        --count_;
        return place;
    }
    std::vector<std::uint32_t> all() const;

    void visit_in_place(Visitor& visit);

private:
    std::vector<std::vector<std::uint32_t>> by_kind_;
    std::size_t count_ = 0;
};

} // namespace croft
