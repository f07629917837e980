// All of a world's boards, and keeping them true.
//
// Touched cells go through four stages, of which only the second is on one thread:
//  1. Sifting, by band: which reactions have something to do, and which boards could have a new answer.
//  2. Those reactions run, in reading order. Few cells have any.
//  3. Asking, by band: each answer is compared with the cell's postings, and replaces them if it differs.
//  4. Shelving, by board: the shelves are brought in line with the postings.
#pragma once

#include "postings.hpp"

#include <croft/core/threads.hpp>
#include <croft/things/things.hpp>
#include <croft/work/claims.hpp>

#include <bit>

namespace croft::detail {

void each_bit(Listeners listeners, auto&& use) {
    for (; listeners != 0; listeners &= listeners - 1) {
        use(std::countr_zero(listeners));
    }
}

enum class BoardUse : std::uint8_t { looking_up, work };

class Boards {
public:
    using CellTest = std::function<bool(Cell)>;
    using CellUse = std::function<void(Cell)>;

    Boards(const Navigator& navigator, Things& things);
    Boards(const Boards&) = delete;
    Boards& operator=(const Boards&) = delete;

    BoardId add(std::string name, Offers offers, BoardUse use);
    const Board& operator[](BoardId board) const { return entries_[board.index]->board; }
    /// As `Workforce::widen`.
    void widen(const Board& board, const std::optional<Interest>& depends_on, const std::optional<KindTest>& only_on);
    /// `react` is called for a touched cell for which `when` holds, or for any if there is no `when`.
    void add_reaction(const std::optional<Interest>& interest, CellTest when, CellUse react);
    /// A reaction that hears what a board does, and comes after all that are not reviews.
    void add_review(BoardId board, CellTest when, CellUse review);

    /// The ways of moving, each with its faction, that workers have had. The first is there from the start.
    std::span<const Way> crews() const { return crews_; }
    void add_crew(Way way);

    /// Calls `use(board, shelf)` for each shelf that a cell is on.
    void each_posting(Cell cell, auto&& use) const {
        postings_.each(cell, [&](const Posting& posting) { use(posting.board, shelf_of(posting)); });
    }
    /// Calls `use(shelf)` for those of one board.
    void each_posting(Cell cell, BoardId board, auto&& use) const {
        postings_.each(cell, [&](const Posting& posting) {
            if (posting.board == board) {
                use(shelf_of(posting));
            }
        });
    }

    /// Whose zone it is. The board must have a shelf in it.
    FactionId faction_in(BoardId board, ZoneId zone) const;

    // These may be called from lanes.

    void touch(Cell cell) { touches_.add(cell, all_listeners); }
    void touch(Cell cell, const Board& board) { touches_.add(cell, board.listener_ | subscriptions_.of_everything()); }
    void touch(Cell cell, BoardId board) { touch(cell, (*this)[board]); }
    void touch_for_change(Cell cell, KindId kind) { touches_.add(cell, subscriptions_.of_change(kind)); }
    /// `kind` is that of a claimed thing, or none if that is not known.
    void touch_for_claim(Cell cell, SpaceId space, KindId kind) {
        touches_.add(cell, subscriptions_.of_claim(space, kind));
    }

    bool has_touches() const { return !touches_.empty() || all_stale_; }
    /// Touches the cells of the creatures that a board's offers move with.
    void follow_steps(Threads& threads, std::span<const Crowd::Move> moves);
    /// Follows the navigator's last update.
    void follow_zones(Threads& threads);
    /// `see`, if there is one, is told of each touched cell.
    void refresh_touched(Threads& threads, const Claims& claims, const CellUse& see);

    /// Whether any board has changed since this was last set to false.
    bool changed = true;
    // For `Workforce::lull`. The first counts the times that changes were followed, jobs done or a world loaded.
    std::uint64_t stirs = 0;
    bool is_doing_jobs = false;
    /// How many times touches have been followed.
    std::uint64_t refreshes() const { return refreshes_; }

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
    /// Fewer cells than this are not worth sharing among threads.
    static constexpr std::size_t worth_sharing = 96;

    struct Entry {
        BoardId id;
        std::string name;
        Offers offers;
        Board board;
        bool is_built_in = false;

        bool is_dormant() const { return board.empty() && offers.dormant && offers.dormant(); }
    };
    struct Reaction {
        Listeners listener = 0;
        CellTest when;
        CellUse react;

        bool wants(Cell cell) const { return !when || when(cell); }
    };
    /// One band's part of a refresh.
    struct alignas(64) Batch {
        std::vector<Touch> touched;
        std::vector<Cell> reacting;
        std::vector<Touch> questions;
        std::vector<Touch> questions_outside; ///< about cells of the next bands
        Listeners asked = 0;                  ///< of all the questions
        bool is_listed = false;               ///< in `busy_`
    };
    /// A cell that is to go on a shelf or come off it.
    struct Shelving {
        enum class What : std::uint8_t { add, remove };

        Cell cell;
        ZoneId zone;
        Topic topic = 0;
        What what = What::add;
    };
    /// One thread's working memory.
    struct alignas(64) Desk {
        std::vector<std::uint32_t> table;
        std::vector<Topic> topics;
        std::vector<std::optional<Listeners>> near; ///< by chunk of a band
        std::vector<Posting> before;
        std::vector<Posting> after;
        std::vector<std::pair<ThingId, Listeners>> large;
        std::vector<Touch> steps;
        std::vector<std::vector<Shelving>> shelvings; ///< by board
        std::vector<BoardId> to_shelve;               ///< those that have any
    };

    const Shelf& shelf_of(const Posting& posting) const {
        return *(*this)[posting.board].shelf(posting.zone, posting.topic);
    }
    std::span<const Way> ways_of(const Entry& entry) const {
        return entry.offers.way != Way{} ? std::span(&entry.offers.way, 1) : std::span(crews_);
    }
    void note_way(Way way);
    void set_out_desks(const Threads& threads);
    bool offers_any_in_turn(const Entry& entry, Tick turn) const;

    // In boards_relevance.cpp.
    bool is_blocked(Cell cell) const;
    bool has_blocked_side(Cell cell) const;
    Listeners boards_of_kinds_at(Cell cell, Listeners among) const;
    Listeners boards_posted_at(Cell cell) const;
    Listeners boards_near(Cell cell, Listeners among) const;
    Listeners worth_asking(Cell cell, Listeners listeners, Listeners near = all_listeners) const;

    // In boards_refresh.cpp.
    void share(Threads& threads, std::span<const std::uint32_t> items, std::size_t cells, auto&& work);
    void each_prefetched(std::span<const Touch> touches, auto&& use, const Claims* claims = nullptr) const;
    Batch& list_batch(std::size_t band);
    void clear_batches();
    void widen_to_large_things(Threads& threads);
    void add_questions_beside(Cell cell, Listeners listeners, Batch& batch) const;
    void sift(Batch& batch, const Claims& claims, Desk& desk) const;
    void react(const CellUse& see);
    void ask(const Entry& entry, const Cell& cell, Desk& desk) const;
    void post(const Entry& entry, const Cell& cell, Desk& desk);
    void answer(const Touch& question, Desk& desk);
    void answer_questions(Threads& threads);
    Listeners live_among(Listeners listeners) const;
    void shelve(Threads& threads);
    void list_candidates(std::uint32_t band, Listeners live);
    void refresh_all(Threads& threads);
    void rezone(Cell cell, Desk& desk);

    const Navigator& navigator_;
    const Map& map_;
    const Things& things_;
    std::vector<std::unique_ptr<Entry>> entries_;
    std::vector<Way> crews_{Way{}};
    std::vector<Way> ways_{Way{}}; ///< those, and the boards' own

    Subscriptions subscriptions_;
    std::array<std::vector<const Entry*>, std::numeric_limits<Listeners>::digits> by_bit_;
    std::vector<Listeners> listener_of_; ///< by board
    Listeners on_any_cell_ = 0;          ///< the boards that have no `only_on`
    std::vector<Listeners> on_kind_;     ///< the others, by kind
    Listeners on_creatures_ = 0;         ///< those of them that name a creature
    Listeners looking_beside_ = 0;
    std::vector<const Entry*> moving_; ///< those with `moves_with`
    std::vector<Reaction> reactions_;
    std::size_t first_review_ = 0;
    Listeners reacting_ = 0;

    Touches touches_;
    bool all_stale_ = false;
    std::uint64_t refreshes_ = 0;
    Postings postings_;

    // Working memory.
    std::vector<Batch> batches_; ///< by band
    std::vector<std::uint32_t> busy_;
    std::vector<std::uint32_t> to_shelve_;
    std::vector<Desk> desks_;
};

} // namespace croft::detail
