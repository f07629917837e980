// All of a world's boards, and keeping them true.
//
// Each cell has a short list of its postings: the shelves that it is on. When cells are touched, the threads ask every
// board what each offers now and compare that with its postings, which changes nothing. Most are found to be the same.
// One thread then applies the few differences, in the order of the cells.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/core/threads.hpp>
#include <croft/things/things.hpp>
#include <croft/work/board.hpp>

namespace croft::detail {

using BoardId = Id<struct BoardTag, std::uint16_t>;

enum class BoardUse : std::uint8_t { looking_up, work };

class Boards {
public:
    Boards(const Navigator& navigator, const Things& things);

    BoardId add(std::string name, Offers offers, BoardUse use);
    const Board& operator[](BoardId board) const { return entries_[board.index].board; }

    /// The ways of moving, each with its faction, that workers have had. The first is there from the start.
    std::span<const Way> crews() const { return crews_; }
    void add_crew(Way way);

    /// Calls `use(board, shelf)` for each shelf that a cell is on.
    void each_posting(Cell cell, auto&& use) const {
        for (std::uint32_t link = first_[cell]; link != 0; link = links_[link].next) {
            use(links_[link].board, *links_[link].shelf);
        }
    }

    /// Whose zone it is. The board must have a shelf in it.
    FactionId faction_in(BoardId board, ZoneId zone) const;

    void touch(Cell cell) {
        if (touched_.empty() || touched_.back() != cell) {
            touched_.push_back(cell);
        }
    }
    bool has_touches() const { return !touched_.empty() || all_stale_; }
    /// Touches the cells of the creatures that a board's offers move with.
    void follow_steps(std::span<const Crowd::Move> moves);
    /// Follows the navigator's last update.
    void follow_zones();
    /// Lets `prepare` see the touched cells, in reading order, and then asks every board about them.
    void refresh_touched(Threads& threads, const std::function<void(std::span<const Cell>)>& prepare);

    /// Whether any board has changed since this was last set to false.
    bool changed = true;

    std::size_t size() const { return entries_.size(); }
    /// Of the boards from this one on.
    void mark_built_in(std::size_t first);
    /// Asks every board about every cell. Given a `turn`, it asks a dormant built-in board only about the part of the
    /// map whose turn that is, unless it finds an offer there.
    void audit(Violations& violations, std::optional<Tick> turn) const;
    void visit_crews(Visitor& visit);
    /// After loading.
    void rebuild(Threads& threads);

private:
    /// How many cells a thread examines at a time.
    static constexpr std::size_t run = 32;

    struct Entry {
        BoardId id;
        std::string name;
        Offers offers;
        Board board;
        bool is_built_in = false;

        bool is_dormant() const { return board.empty() && offers.dormant && offers.dormant(); }
    };
    struct Posting {
        ZoneId zone;
        Topic topic = 0;
        Way way{};
    };
    /// A cell's are in the order of their boards.
    struct Link {
        const Shelf* shelf = nullptr;
        std::uint32_t next = 0;
        BoardId board;
        Way way{};

        bool is(Posting posting) const { return shelf->topic == posting.topic && shelf->zone == posting.zone; }
    };
    /// What one thread has found out about a run of cells.
    struct Findings {
        struct Difference {
            BoardId board;
            Cell cell;
            std::size_t postings = 0;
        };

        std::vector<Difference> differences;
        std::vector<Posting> postings; ///< of each difference in turn
        std::vector<Topic> topics;
    };

    std::span<const Way> ways_of(const Entry& entry) const {
        return entry.offers.way != Way{} ? std::span(&entry.offers.way, 1) : std::span(crews_);
    }
    std::uint32_t first_link(Cell cell, BoardId board) const;
    void ask(const Entry& entry, const Cell& cell, Way way, Findings& findings) const;
    void ask(const Entry& entry, const Cell& cell, Findings& findings) const;
    void take_topics(const Cell& cell, Way way, Findings& findings) const;
    void compare(const Entry& entry, const Cell& cell, std::uint32_t link, std::size_t first, Findings& findings) const;
    void examine_blocked(const Entry& entry, const Cell& cell, Findings& findings) const;
    void examine(std::span<const Cell> cells, Findings& findings) const;
    void refresh(Threads& threads, std::span<const Cell> cells);
    void refresh_all(Threads& threads);
    void post(BoardId id, Cell cell, std::span<const Posting> postings);
    bool offers_any_in_turn(const Entry& entry, Tick turn) const;
    void reshelve(Cell cell);
    void widen_to_large_things(std::vector<Cell>& cells) const;

    const Navigator& navigator_;
    const Map& map_;
    const Things& things_;
    std::deque<Entry> entries_;
    std::vector<Way> crews_{Way{}};
    CellGrid<std::uint32_t> first_;
    std::vector<Link> links_{1}; ///< the first stands for none
    std::uint32_t first_unused_ = 0;
    bool all_stale_ = false;
    std::vector<Cell> touched_;
    std::vector<Cell> refreshing_;
    std::vector<const Entry*> live_;
    std::vector<const Entry*> moving_; ///< those with `moves_with`
    std::vector<Findings> findings_;
};

} // namespace croft::detail
