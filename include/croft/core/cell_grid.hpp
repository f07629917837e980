// A value for every cell, where a chunk that holds only default values costs one pointer.
#pragma once

#include <croft/core/cell.hpp>

#include <array>
#include <memory>
#include <vector>

namespace croft {

template <class T>
class CellGrid {
public:
    explicit CellGrid(Size size) : size_(size), across_(size.chunks_across()), pages_(size.chunk_count()) {}

    /// The cell must be on the map.
    const T& operator[](Cell cell) const {
        const auto& page = pages_[page_of(cell)];
        return page ? (*page)[in_chunk(cell)] : blank;
    }

    T& edit(Cell cell) {
        auto& page = pages_[page_of(cell)];
        if (!page) [[unlikely]] {
            page = std::make_unique<Page>();
        }
        return (*page)[in_chunk(cell)];
    }

    /// Whether any cell of this cell's chunk may hold something other than the default.
    bool used_near(Cell cell) const { return pages_[page_of(cell)] != nullptr; }

    /// Each cell whose value is not the default, chunk by chunk.
    void each(auto&& use) const {
        for (int chunk = 0; chunk < size_.chunk_count(); ++chunk) {
            const Page* page = pages_[chunk].get();
            for (int place = 0; page != nullptr && place < chunk_cells; ++place) {
                if ((*page)[place] != blank) {
                    use(size_.corner_of(chunk) + chunk_offset(place), (*page)[place]);
                }
            }
        }
    }

    void fields(auto& visit) {
        if (!visit.loading()) {
            visit.group("values", [&] { write_list(visit); });
            return;
        }
        std::vector<std::pair<Cell, T>> values;
        each([&](Cell cell, const T& value) { values.emplace_back(cell, value); });
        visit("values", values);
        *this = CellGrid(size_);
        for (const auto& [cell, value] : values) {
            edit(cell) = value;
        }
    }

private:
    using Page = std::array<T, chunk_cells>;
    static constexpr T blank{};

    /// As a vector of pairs is written, but without the memory for one.
    void write_list(auto& visit) const {
        std::size_t count = 0;
        each([&](Cell, const T&) { ++count; });
        visit.count(count);
        each([&](Cell cell, const T& value) {
            std::pair item(cell, value);
            visit("item", item);
        });
    }

    int page_of(Cell cell) const { return (cell.y >> chunk_shift) * across_ + (cell.x >> chunk_shift); }

    Size size_;
    int across_;
    std::vector<std::unique_ptr<Page>> pages_;
};

} // namespace croft
