// Places that offer something, shelved by zone and topic, so that nobody ever looks at one that they cannot reach.
//
// A board is derived. Its owner gives one pure function that says what a cell offers, and the board asks it again
// whenever that cell is touched. So nothing is ever posted or withdrawn by hand, and an audit can ask about every cell.
//
// Workers of each faction and way of moving have zones of their own, and a cell is asked about once for each of those.
// So a zone's shelves hold just what one faction may use.
#pragma once

#include <croft/nav/router.hpp>
#include <croft/spatial/cell_set.hpp>
#include <croft/things/pool.hpp>
#include <croft/work/interest.hpp>

#include <deque>

namespace croft {
namespace detail {
class Boards;
class OpenWork;
} // namespace detail

/// Means what the board's owner wants it to.
using Topic = std::uint32_t;

struct Shelf {
    ZoneId zone{};
    Topic topic = 0;
    CellSet cells;
};

struct Offers {
    /// Appends what an open cell offers to every faction, each topic once. It runs on several threads at once.
    std::function<void(Cell, std::vector<Topic>&)> at{};
    /// Whether that also depends on blocked cells at its four sides, as when work on rock is offered beside it.
    bool looks_beside = false;
    /// If set, the board is shelved by the zones of this way of moving, and not by those of workers.
    Way way{};
    /// Optional. While it says true, no cell may offer anything, and touches cost the board nothing.
    std::function<bool()> dormant{};
    /// In place of `at`: what the cell offers to those who move in this way, whose faction is its `faction_of`.
    std::function<void(Cell, Way, std::vector<Topic>&)> at_for{};
    /// Optional: whether a cell offers something because this creature is on it. Its cells are touched as it walks.
    std::function<bool(ThingId)> moves_with{};
    /// Optional: all that the answer depends on, apart from the map and what the owner touches the cell for.
    std::optional<Interest> depends_on{};
    /// Optional: only a cell with one of these on it offers anything; or if it `looks_beside`, with one at a blocked
    /// side. The answer is taken to depend on them.
    std::optional<KindTest> only_on{};
    /// Optional, and the same for every cell of a chunk, as `CellGrid::used_near` is. Where it is false there is
    /// nothing to offer, on a cell or beside it. It spares asking about the whole map, and runs on several threads.
    std::function<bool(Cell)> only_near{};

    /// One topic, 0, wherever a test holds.
    template <std::predicate<Cell, Way> Test>
    static Offers where(Test test, const std::function<bool()>& dormant = {}) {
        const auto offer = [test = std::move(test)](Cell cell, Way way, std::vector<Topic>& topics) {
            if (test(cell, way)) {
                topics.push_back(0);
            }
        };
        return {.dormant = dormant, .at_for = offer};
    }
};

class Board {
public:
    explicit Board(Size size) : size_(size) {}

    bool empty() const { return shelves_.size() == unused_.size(); }
    /// The shelves of one zone, by topic. None is empty.
    std::span<const Shelf* const> shelves(ZoneId zone) const {
        const Rack* rack = find(zone);
        if (rack == nullptr) {
            return {};
        }
        return rack->many ? std::span<const Shelf* const>(rack->many->shelves)
                          : std::span<const Shelf* const>(&rack->only, rack->only != nullptr ? 1 : 0);
    }
    /// Those whose topics are from `first` to `last`.
    std::span<const Shelf* const> shelves(ZoneId zone, Topic first, Topic last) const;
    void each_shelf(ZoneId zone, auto&& use) const {
        for (const Shelf* shelf : shelves(zone)) {
            use(*shelf);
        }
    }
    /// Those of every zone whose topics are from `first` to `last`, in an order that must not affect a result.
    void each_shelf_of(Topic first, Topic last, auto&& use) const {
        for (const Shelf& shelf : shelves_) {
            if (shelf.zone && shelf.topic >= first && shelf.topic <= last) {
                use(shelf);
            }
        }
    }
    /// Null if there is none.
    const Shelf* shelf(ZoneId zone, Topic topic) const {
        const auto all = shelves(zone);
        const auto found = std::ranges::lower_bound(all, topic, {}, &Shelf::topic);
        return found != all.end() && (*found)->topic == topic ? *found : nullptr;
    }
    /// The cells of all a zone's shelves, if it has so many that the board keeps those; or null.
    const CellSet* joined(ZoneId zone) const {
        const Rack* rack = find(zone);
        return rack != nullptr && rack->many && rack->many->cells ? &*rack->many->cells : nullptr;
    }
    /// The zones that have any, in an order that must not affect a result.
    std::vector<ZoneId> zones() const;

private:
    friend class detail::Boards;
    friend class detail::OpenWork;

    struct Many {
        std::vector<const Shelf*> shelves;
        /// The cells of them all, once they are too many to search one by one.
        std::optional<CellSet> cells;
    };
    /// One zone's shelves. A map can have half a million zones with one each, so that case allocates nothing.
    struct Rack {
        const Shelf* only = nullptr;
        std::unique_ptr<Many> many;
    };
    static constexpr std::size_t racks_in_a_page = 64;
    using Page = std::array<Rack, racks_in_a_page>;

    const Rack* find(ZoneId zone) const {
        const std::size_t page = zone.index / racks_in_a_page;
        return page < racks_.size() && racks_[page] ? &(*racks_[page])[zone.index % racks_in_a_page] : nullptr;
    }
    Rack& rack_of(ZoneId zone);
    const Shelf& add_shelf(ZoneId zone, Topic topic);
    void remove_shelf(const Shelf& shelf);
    void add(ZoneId zone, Topic topic, Cell cell);
    /// If the cell stays on another of the zone's shelves, it must then be added to that again.
    void remove(ZoneId zone, Topic topic, Cell cell);

    Size size_;
    std::uint64_t listener_ = 0; ///< its bit in a touch
    bool joins_shelves_ = false; ///< whether it keeps `Many::cells`
    std::vector<std::unique_ptr<Page>> racks_;
    std::deque<Shelf> shelves_;
    std::vector<Shelf*> unused_;
};

/// Some shelves of one zone, taken together.
class Shelves final : public Targets {
public:
    Shelves() = default;
    explicit Shelves(const Shelf& shelf) : all_{&shelf} {}

    void add(const Shelf& shelf) { all_.push_back(&shelf); }
    void clear() {
        all_.clear();
        joined_ = nullptr;
    }
    /// Says that its cells are those of one set but for some other shelves', which is quicker to search if those are
    /// few.
    void search_as(const CellSet& joined, std::vector<const Shelf*> left_out) {
        joined_ = &joined;
        left_out_ = std::move(left_out);
    }
    std::span<const Shelf* const> all() const { return all_; }
    bool empty() const { return all_.empty(); }
    /// A cell counts once for each shelf that it is on.
    std::size_t size() const;
    std::vector<Cell> cells(std::size_t most) const;

    bool contains(Cell cell) const override;
    ChunkMask in_chunk_at(Cell corner) const override;
    std::optional<Cell> nearest(Cell from) const override;
    Cell nearest_given(Cell from, Cell known) const override;
    /// `bound` is an `octile` distance.
    std::optional<Cell> nearest(Cell from, Distance bound, auto&& wanted) const {
        if (joined_ != nullptr) {
            return joined_->nearest<Walk>(from, bound, [&](Cell cell) { return !is_left_out(cell) && wanted(cell); });
        }
        std::optional<Cell> best;
        for (const Shelf* shelf : all_) {
            const auto found = shelf->cells.nearest<Walk>(from, bound, wanted);
            if (found && (!best || octile(from, *found) < bound || *found < *best)) {
                best = found;
                bound = octile(from, *found);
            }
        }
        return best;
    }

private:
    bool is_left_out(Cell cell) const;

    std::vector<const Shelf*> all_;
    const CellSet* joined_ = nullptr;
    std::vector<const Shelf*> left_out_;
};

/// The cells of some shelves that pass a test, and perhaps are within an `octile` distance of a centre.
template <std::predicate<Cell> Test>
class ShelvesWhere final : public Targets {
public:
    ShelvesWhere(const Shelves& shelves, Test test, Cell centre = {}, Distance range = any_distance)
        : shelves_(shelves), test_(std::move(test)), centre_(centre), range_(range) {}

    bool contains(Cell cell) const override { return shelves_.contains(cell) && suits(cell); }
    ChunkMask in_chunk_at(Cell corner) const override {
        ChunkMask found;
        shelves_.in_chunk_at(corner).each([&](int place) {
            if (suits(corner + chunk_offset(place))) {
                found.add(place);
            }
        });
        return found;
    }
    std::optional<Cell> nearest(Cell from) const override {
        return nearest_within(from, std::min(octile(from, centre_) + range_, any_distance));
    }
    Cell nearest_given(Cell from, Cell known) const override {
        return nearest_within(from, octile(from, known)).value_or(known);
    }
    std::optional<Cell> nearest_within(Cell from, Distance bound) const {
        return shelves_.nearest(from, bound, [this](Cell cell) { return suits(cell); });
    }

private:
    bool suits(Cell cell) const { return octile(centre_, cell) <= range_ && test_(cell); }

    const Shelves& shelves_;
    Test test_;
    Cell centre_;
    Distance range_;
};

/// The cells of a set that are in the chunk with this corner.
ChunkMask in_chunk_at(const CellSet& cells, Cell corner);

} // namespace croft
