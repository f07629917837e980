// For each cell, a short list of the shelves that it is on. Bands share nothing, so threads may change one each.
#pragma once

#include "touches.hpp"

#include <croft/work/board.hpp>

namespace croft::detail {

using BoardId = Id<struct BoardTag, std::uint16_t>;

struct Posting {
    ZoneId zone;
    Topic topic = 0;
    BoardId board;
    Way way{};

    friend bool operator==(const Posting&, const Posting&) = default;
};

class Postings {
public:
    explicit Postings(Size size) : bands_(bands_in(size)) {}

    /// In the order of their boards.
    void each(Cell cell, auto&& use) const {
        const Band& band = bands_[band_of(cell)];
        for (std::uint32_t link = *first(cell); link != 0; link = band.links[link].next) {
            use(band.links[link].posting);
        }
    }
    /// Whether a cell of this one's chunk has ever had any.
    bool used_near(Cell cell) const { return first(cell) != &no_link; }
    /// Puts new ones in place of those that a cell has on one board.
    void replace(Cell cell, BoardId board, std::span<const Posting> postings);

    /// Hints that a cell is about to be looked at: first the one, and a while later the other.
    void prefetch(Cell cell) const { __builtin_prefetch(first(cell)); }
    void prefetch_first(Cell cell) const { __builtin_prefetch(bands_[band_of(cell)].links.data() + *first(cell)); }

private:
    static constexpr std::uint32_t no_link = 0;

    struct Link {
        Posting posting;
        std::uint32_t next = no_link;
    };
    using Chunk = std::array<std::uint32_t, chunk_cells>;
    struct alignas(64) Band {
        std::vector<std::unique_ptr<Chunk>> chunks;
        std::vector<Link> links; ///< the first stands for none
        std::uint32_t first_unused = no_link;
    };

    static std::size_t column_of(Cell cell) { return static_cast<std::size_t>(cell.x) >> chunk_shift; }
    const std::uint32_t* first(Cell cell) const {
        const auto& chunks = bands_[band_of(cell)].chunks;
        const std::size_t column = column_of(cell);
        return column < chunks.size() && chunks[column] ? &(*chunks[column])[in_chunk(cell)] : &no_link;
    }
    std::uint32_t& edit_first(Cell cell);

    std::vector<Band> bands_;
};

} // namespace croft::detail
