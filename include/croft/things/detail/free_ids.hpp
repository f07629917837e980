// The ids of things that have ended, kept for others of the same kind.
//
// A timer or a component takes a page for each run of ids that has any use for it. If a berry could have the id of any
// felled tree, each would soon need every page.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/detail/pages.hpp>

namespace croft {

class FreeIds {
public:
    explicit FreeIds(std::size_t kinds) : by_kind_(kinds) {}

    std::size_t size() const { return count_; }
    void add(KindId kind, std::uint32_t place);
    /// None if a new id is better. One of another kind is given only once a third of all `ids` are free.
    std::optional<std::uint32_t> take(KindId kind, std::size_t ids);
    std::vector<std::uint32_t> all() const;

    void visit_in_place(Visitor& visit);

private:
    static constexpr std::size_t page_size = 256;

    /// The free ids of one kind, oldest first, in pages of `places_`.
    struct Stack {
        std::vector<std::uint32_t> pages;
        std::uint32_t size = 0;

        std::size_t index_of(std::size_t depth) const {
            return pages[depth / page_size] * page_size + depth % page_size;
        }
    };

    static void each_place(const std::vector<Stack>& stacks, auto& places, auto&& use);

    std::vector<Stack> by_kind_;
    detail::Pages<std::uint32_t, page_size> places_;
    std::size_t count_ = 0;
};

} // namespace croft
