// A value for every cell. Only the chunks that have been edited take memory, and an untouched district costs 8 bytes.
//
// A snapshot reads it in the background, so do not keep what `edit` gives from one tick to the next.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/detail/pages.hpp>

#include <numeric>

namespace croft {

template <class T>
class CellGrid {
public:
    explicit CellGrid(Size size)
        : size_(size), across_(districts_along(size.width)), per_level_(across_ * districts_along(size.height)),
          ground_(-size.lowest * per_level_), districts_(static_cast<std::size_t>(per_level_) * size.levels()) {
        for (auto& district : districts_) {
            district.store(&untouched, std::memory_order_relaxed);
        }
    }

    /// The cell must be on the map.
    const T& operator[](Cell cell) const {
        const T* values = chunk_at(cell);
        return values != nullptr ? values[in_chunk(cell)] : blank;
    }

    /// Threads may edit different cells at once.
    [[gnu::always_inline]] T& edit(Cell cell) {
        T* values = chunk_at(cell);
        if (values == nullptr || pages_.frozen()) [[unlikely]] {
            return edit_new_or_frozen(cell.x, cell.y, cell.z);
        }
        return values[in_chunk(cell)];
    }

    /// Whether any cell of this cell's chunk may hold something other than the default.
    bool used_near(Cell cell) const { return chunk_at(cell) != nullptr; }

    /// Each cell whose value is not the default: chunks in reading order, and the cells of each in reading order.
    void each(auto&& use) const {
        for (const std::uint32_t page : in_reading_order(corners_)) {
            each_in(pages_, page, corners_[page], use);
        }
    }

    /// It is saved as a list of pairs of a cell and a value, in the order of `each`.
    void fields(Visitor& visit) {
        if (!visit.loading()) {
            const auto write = [corners = corners_](Visitor& out, auto& pages) { write_list(out, pages, corners); };
            visit.group("values", [&] { detail::write_pages(visit, write, pages_); });
            return;
        }
        std::vector<std::pair<Cell, T>> values;
        each([&](Cell cell, const T& value) { values.emplace_back(cell, value); });
        visit("values", values);
        *this = CellGrid(size_);
        for (const auto& [cell, value] : values) {
            require(size_.contains(cell), "a saved cell is off the map");
            edit(cell) = value;
        }
    }

private:
    static constexpr T blank{};
    static constexpr int chunks_along = district_side / chunk_side;
    static constexpr int district_chunks = chunks_along * chunks_along;

    /// By chunk.
    struct District {
        std::array<std::atomic<T*>, district_chunks> values{};
        std::array<std::uint32_t, district_chunks> pages{};
    };
    static const District untouched;

    static int districts_along(int cells) { return (cells + district_side - 1) >> district_shift; }
    static unsigned in_district(Cell cell) {
        return (cell.y >> chunk_shift & (chunks_along - 1)) * chunks_along +
               (cell.x >> chunk_shift & (chunks_along - 1));
    }
    int district_of(Cell cell) const {
        return ground_ + cell.z * per_level_ + (cell.y >> district_shift) * across_ + (cell.x >> district_shift);
    }
    const District& district_at(Cell cell) const {
        return *districts_[district_of(cell)].load(std::memory_order_acquire);
    }
    T* chunk_at(Cell cell) const { return district_at(cell).values[in_district(cell)].load(std::memory_order_acquire); }

    /// It takes the cell in parts so that `edit`, which is inlined in hot loops, need not have one in memory.
    [[gnu::noinline]] T& edit_new_or_frozen(int x, int y, int z) {
        const Cell cell{x, y, z};
        if (!used_near(cell)) {
            add_chunk(cell);
        }
        const std::size_t page = district_at(cell).pages[in_district(cell)];
        return pages_.edit(page * chunk_cells + in_chunk(cell));
    }

    void add_chunk(Cell cell) {
        const std::scoped_lock lock(adding_);
        if (used_near(cell)) {
            return;
        }
        if (&district_at(cell) == &untouched) {
            const District* added = touched_.emplace_back(std::make_unique<District>()).get();
            districts_[district_of(cell)].store(added, std::memory_order_release);
        }
        auto& district = const_cast<District&>(district_at(cell));
        const std::size_t page = corners_.size();
        T* values = pages_.add_page(page).data();
        corners_.push_back(chunk_corner(cell));
        district.pages[in_district(cell)] = static_cast<std::uint32_t>(page);
        district.values[in_district(cell)].store(values, std::memory_order_release);
    }

    static std::vector<std::uint32_t> in_reading_order(const std::vector<Cell>& corners) {
        std::vector<std::uint32_t> pages(corners.size());
        std::iota(pages.begin(), pages.end(), 0U);
        std::ranges::sort(pages, {}, [&](std::uint32_t page) { return corners[page]; });
        return pages;
    }

    static void each_in(auto& pages, std::uint32_t page, Cell corner, auto&& use) {
        pages.each_in(page, [&](std::size_t index, const T& value) {
            if (value != blank) {
                use(corner + chunk_offset(static_cast<int>(index % chunk_cells)), value);
            }
        });
    }

    static void write_list(Visitor& visit, auto& pages, const std::vector<Cell>& corners) {
        const std::vector<std::uint32_t> order = in_reading_order(corners);
        std::size_t count = 0;
        for (const std::uint32_t page : order) {
            each_in(pages, page, corners[page], [&](Cell, const T&) { ++count; });
        }
        visit.count(count);
        for (const std::uint32_t page : order) {
            each_in(pages, page, corners[page], [&](Cell cell, const T& value) {
                std::pair item(cell, value);
                visit("item", item);
            });
            pages.release(page);
        }
    }

    Size size_;
    int across_;
    int per_level_;
    int ground_; ///< the first district of level 0
    std::vector<std::atomic<const District*>> districts_;
    std::vector<std::unique_ptr<District>> touched_;
    detail::MemberMutex adding_;
    detail::Pages<T, chunk_cells> pages_; ///< one for each chunk, in the order in which they were first edited
    std::vector<Cell> corners_;           ///< by page
};

template <class T>
constinit const CellGrid<T>::District CellGrid<T>::untouched{};

} // namespace croft
