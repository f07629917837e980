#include <croft/core/visitor.hpp>
#include <croft/things/free_ids.hpp>

namespace croft {

std::vector<std::uint32_t> FreeIds::all() const {
    std::vector<std::uint32_t> places;
    for (const auto& list : by_kind_) {
        places.append_range(list);
    }
    return places;
}

/// Any that the counts do not cover go to the last kind.
void FreeIds::visit_in_place(Visitor& visit) {
    std::vector<std::uint32_t> places = all();
    std::vector<std::uint32_t> counts;
    for (const auto& list : by_kind_) {
        counts.push_back(static_cast<std::uint32_t>(list.size()));
    }
    visit("unused", places);
    visit("unused_by_kind", counts);
    if (!visit.loading()) {
        return;
    }
    count_ = places.size();
    counts.resize(by_kind_.size());
    std::span<const std::uint32_t> rest = places;
    for (std::size_t kind = 0; kind < by_kind_.size(); ++kind) {
        by_kind_[kind].assign_range(rest.first(std::min<std::size_t>(counts[kind], rest.size())));
        rest = rest.subspan(by_kind_[kind].size());
    }
    by_kind_.back().append_range(rest);
}

} // namespace croft
