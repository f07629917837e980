#include "postings.hpp"

#include <ranges>

namespace croft::detail {

std::uint32_t& Postings::edit_first(Cell cell) {
    Band& band = bands_[band_of(cell)];
    if (!used_near(cell)) {
        band.links.resize(std::max<std::size_t>(band.links.size(), 1));
        band.chunks.resize(std::max(band.chunks.size(), column_of(cell) + 1));
        band.chunks[column_of(cell)] = std::make_unique<Chunk>();
    }
    return (*band.chunks[column_of(cell)])[in_chunk(cell)];
}

void Postings::replace(Cell cell, BoardId board, std::span<const Posting> postings) {
    std::uint32_t& head = edit_first(cell);
    auto& [chunks, links, first_unused] = bands_[band_of(cell)];
    std::uint32_t before = no_link;
    std::uint32_t link = head;
    while (link != no_link && links[link].posting.board < board) {
        before = std::exchange(link, links[link].next);
    }
    while (link != no_link && links[link].posting.board == board) {
        const std::uint32_t next = std::exchange(links[link].next, first_unused);
        first_unused = std::exchange(link, next);
    }
    for (const Posting& posting : postings | std::views::reverse) {
        if (first_unused == no_link) {
            first_unused = static_cast<std::uint32_t>(links.size());
            links.emplace_back();
        }
        const std::uint32_t added = std::exchange(first_unused, links[first_unused].next);
        links[added] = {posting, link};
        link = added;
    }
    if (before != no_link) {
        links[before].next = link;
    } else {
        head = link;
    }
}

} // namespace croft::detail
