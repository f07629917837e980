#include <croft/things/detail/free_ids.hpp>

namespace croft {

void FreeIds::add(KindId kind, std::uint32_t place) {
    Stack& stack = by_kind_[kind.index];
    if (stack.size == stack.pages.size() * page_size) {
        const std::size_t page = places_.page_count();
        places_.add_page(page);
        stack.pages.push_back(static_cast<std::uint32_t>(page));
    }
    places_.edit(stack.index_of(stack.size++)) = place;
    ++count_;
}

std::optional<std::uint32_t> FreeIds::take(KindId kind, std::size_t ids) {
    Stack* stack = &by_kind_[kind.index];
    if (stack->size == 0 && has_too_many(ids)) {
        stack = &fullest_stack();
    }
    if (stack->size == 0) {
        return std::nullopt;
    }
    return pop(*stack);
}

FreeIds::Stack& FreeIds::fullest_stack() {
    return *std::ranges::max_element(by_kind_, {}, &Stack::size);
}

std::uint32_t FreeIds::pop(Stack& stack) {
    --count_;
    return places_[stack.index_of(--stack.size)];
}

void FreeIds::each_place(const std::vector<Stack>& stacks, auto& places, auto&& use) {
    for (const Stack& stack : stacks) {
        for (std::size_t first = 0; first < stack.size; first += page_size) {
            places.each_in(stack.pages[first / page_size], [&](std::size_t index, std::uint32_t place) {
                if (first + index % page_size < stack.size) {
                    use(place);
                }
            });
        }
    }
}

std::vector<std::uint32_t> FreeIds::all() const {
    std::vector<std::uint32_t> places;
    each_place(by_kind_, places_, [&](std::uint32_t place) { places.push_back(place); });
    return places;
}

/// They are saved as one list, with a count for each kind. Any that the counts do not cover go to the last kind.
void FreeIds::visit_in_place(Visitor& visit) {
    std::vector<std::uint32_t> counts;
    for (const Stack& stack : by_kind_) {
        counts.push_back(stack.size);
    }
    if (!visit.loading()) {
        const auto write = [stacks = by_kind_](Visitor& out, auto& places) {
            each_place(stacks, places, [&](std::uint32_t place) { out("item", place); });
        };
        visit.group("unused", [&] {
            visit.count(count_);
            detail::write_pages(visit, write, places_);
        });
        visit("unused_by_kind", counts);
        return;
    }
    std::vector<std::uint32_t> places = all();
    visit("unused", places);
    visit("unused_by_kind", counts);
    counts.resize(by_kind_.size());
    *this = FreeIds(by_kind_.size());
    std::size_t kind = 0;
    for (const std::uint32_t place : places) {
        while (kind + 1 < by_kind_.size() && by_kind_[kind].size >= counts[kind]) {
            ++kind;
        }
        require(kind < by_kind_.size(), "an id is free in a world without kinds");
        add(KindId::at(kind), place);
    }
}

} // namespace croft
