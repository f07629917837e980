#include <croft/map/links.hpp>

namespace croft {
namespace {

std::pair<Cell, Cell> ends_of(const CellLink& link) {
    return {link.from, link.to};
}

} // namespace

std::span<const CellLink> Links::find_chunk(Cell cell) const {
    const auto found = by_chunk_.find(pack(chunk_corner(cell)));
    return found != by_chunk_.end() ? found->second : std::span<const CellLink>{};
}

std::span<const CellLink> Links::at(Cell cell) const {
    return std::ranges::equal_range(in_chunk_of(cell), cell, {}, &CellLink::from);
}

const CellLink* Links::between(Cell from, Cell to) const {
    const std::span<const CellLink> here = at(from);
    const auto found = std::ranges::find(here, to, &CellLink::to);
    return found != here.end() ? &*found : nullptr;
}

const CellLink* Links::taken_by(Cell from, Direction step) const {
    const std::span<const CellLink> here = at(from);
    return is_link(step) && step - first_link_step < std::ssize(here) ? &here[step - first_link_step] : nullptr;
}

Direction Links::step_along(const CellLink& link) const {
    const std::span<const CellLink> here = at(link.from);
    return static_cast<Direction>(first_link_step + (std::ranges::find(here, link.to, &CellLink::to) - here.begin()));
}

std::vector<CellLink> Links::all() const {
    std::vector<CellLink> links;
    for (const auto& [corner, in_chunk] : by_chunk_) {
        std::ranges::copy_if(in_chunk, std::back_inserter(links),
                             [](const CellLink& link) { return link.from < link.to; });
    }
    std::ranges::sort(links, {}, ends_of);
    return links;
}

int Links::dearest(Way way) const {
    int highest = 0;
    for (const auto& [corner, in_chunk] : by_chunk_) {
        for (const CellLink& link : in_chunk) {
            if (link.allows(way)) {
                highest = std::max(highest, link.cost);
            }
        }
    }
    return highest;
}

void Links::add(const CellLink& link) {
    remove(link.from, link.to);
    for (const CellLink& end : {link, link.reversed()}) {
        std::vector<CellLink>& in_chunk = by_chunk_[pack(chunk_corner(end.from))];
        in_chunk.insert(std::ranges::lower_bound(in_chunk, ends_of(end), {}, ends_of), end);
    }
}

bool Links::remove(Cell from, Cell to) {
    if (between(from, to) == nullptr) {
        return false;
    }
    for (const std::pair<Cell, Cell>& ends : {std::pair(from, to), {to, from}}) {
        const auto entry = by_chunk_.find(pack(chunk_corner(ends.first)));
        entry->second.erase(std::ranges::lower_bound(entry->second, ends, {}, ends_of));
        if (entry->second.empty()) {
            by_chunk_.erase(entry);
        }
    }
    return true;
}

std::size_t Links::bytes() const {
    std::size_t total = 0;
    for (const auto& entry : by_chunk_) {
        total += sizeof entry + entry.second.capacity() * sizeof(CellLink);
    }
    return total;
}

} // namespace croft
