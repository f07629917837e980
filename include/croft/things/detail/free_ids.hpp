// The ids of things that have ended, kept for others of the same kind.
//
// A timer or a component takes a page for each run of ids that has any use for it. If a berry could have the id of any
// felled tree, each would soon need every page.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/detail/pages.hpp>
#include <croft/core/lanes.hpp>

namespace croft {

class FreeIds {
public:
    explicit FreeIds(std::size_t kinds) : by_kind_(kinds) {}

    std::size_t size() const { return count_; }
    void add(KindId kind, std::uint32_t place);
    /// None if a new id is better. One of another kind is given only once a third of all `ids` are free.
    std::optional<std::uint32_t> take(KindId kind, std::size_t ids);
    std::vector<std::uint32_t> all() const;

    // In lanes, which take none of the ids that they free. See free_ids_lanes.cpp.

    void open_lanes(std::span<const std::uint32_t> loads, std::size_t ids);
    /// It may be a new id.
    std::uint32_t take_in_lane(KindId kind);
    void add_in_lane(KindId kind, std::uint32_t place) { lanes_[Lanes::current()].freed.emplace_back(kind, place); }
    /// Gives how many ids there are.
    std::size_t close_lanes();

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

    /// What a lane has taken for one kind.
    struct Use {
        KindId kind{};
        std::size_t count = 0;
        std::size_t deepest = 0;
        std::uint32_t next_new = 0;
        std::uint32_t end_of_run = 0;
    };
    struct alignas(64) Lane {
        /// Its places in each round.
        std::size_t first = 0;
        std::size_t width = 0;
        std::vector<Use> uses;
        std::vector<std::pair<KindId, std::uint32_t>> taken; ///< by height in the stack
        std::vector<KindId> runs;
        std::vector<std::pair<KindId, std::uint32_t>> freed;
    };

    static void each_place(const std::vector<Stack>& stacks, auto& places, auto&& use);
    bool has_too_many(std::size_t ids) const { return 3 * count_ > ids; }
    Stack& fullest_stack();
    std::uint32_t pop(Stack& stack);

    std::size_t place_in_deal(const Lane& lane, std::size_t turn) const;
    void close_gap(Stack& stack, std::uint32_t height);
    void free_skipped_runs();
    void add_range(KindId kind, std::size_t first, std::size_t end);
    void top_up(KindId kind, std::size_t wanted);

    std::vector<Stack> by_kind_;
    detail::Pages<std::uint32_t, page_size> places_;
    std::size_t count_ = 0;

    std::vector<Lane> lanes_;
    std::size_t round_ = 0; ///< the places of all lanes
    std::size_t ids_ = 0;
};

} // namespace croft
