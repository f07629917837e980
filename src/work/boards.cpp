#include "boards.hpp"

#include <croft/core/text.hpp>
#include <croft/things/detail/upkeep.hpp>

#include <ranges>
#include <set>

namespace croft::detail {
namespace {

void sort_without_repeats(std::vector<Cell>& cells) {
    // Packed cells are quicker to compare and to move, which pays for the copy if there are many.
    if (constexpr std::size_t few = 32; cells.size() <= few) {
        std::ranges::sort(cells, {}, pack);
    } else {
        auto packed = cells | std::views::transform(pack) | std::ranges::to<std::vector>();
        std::ranges::sort(packed);
        std::ranges::transform(packed, cells.begin(), unpack);
    }
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
}

} // namespace

Boards::Boards(const Navigator& navigator, const Things& things)
    : navigator_(navigator), map_(navigator.map()), things_(things), first_(map_.size()) {}

BoardId Boards::add(std::string name, Offers offers, BoardUse use) {
    const auto id = BoardId::at(entries_.size());
    require(static_cast<bool>(offers.at) != static_cast<bool>(offers.at_for), "a board needs either `at` or `at_for`");
    require(static_cast<bool>(id), "there can be 65,535 boards");
    Entry& entry = entries_.emplace_back(id, std::move(name), std::move(offers), Board(map_.size()));
    entry.board.joins_shelves_ = use == BoardUse::work;
    if (entry.offers.moves_with) {
        moving_.push_back(&entry);
    }
    return id;
}

void Boards::add_crew(Way way) {
    if (!std::ranges::contains(crews_, way)) {
        crews_.push_back(way);
        all_stale_ = true;
    }
}

FactionId Boards::faction_in(BoardId board, ZoneId zone) const {
    const Cell cell = (*this)[board].shelves(zone).front()->cells.cells(1).front();
    std::uint32_t link = first_link(cell, board);
    while (links_[link].shelf->zone != zone) {
        link = links_[link].next;
    }
    return faction_of(links_[link].way);
}

void Boards::follow_steps(std::span<const Crowd::Move> moves) {
    for (const Entry* entry : moving_) {
        if (entry->is_dormant()) {
            continue;
        }
        for (const Crowd::Move& move : moves) {
            if (const ThingId creature = things_.from_walker(move.who);
                creature && entry->offers.moves_with(creature)) {
                touch(move.from);
                touch(move.to);
            }
        }
    }
}

std::uint32_t Boards::first_link(Cell cell, BoardId board) const {
    std::uint32_t link = first_[cell];
    while (link != 0 && links_[link].board < board) {
        link = links_[link].next;
    }
    return link;
}

/// Appends the postings that a cell should have on a board, for one way of moving to which it is open.
[[gnu::always_inline]] inline void Boards::ask(const Entry& entry, const Cell& cell, Way way,
                                               Findings& findings) const {
    if (entry.offers.at_for) {
        entry.offers.at_for(cell, way, findings.topics);
    } else {
        entry.offers.at(cell, findings.topics);
    }
    if (!findings.topics.empty()) {
        take_topics(cell, way, findings);
    }
}

void Boards::take_topics(const Cell& cell, Way way, Findings& findings) const {
    // It has no zone yet if a reaction has just opened it. It is then about to be touched again.
    if (const ZoneId zone = navigator_.zones().zone(cell, way)) {
        for (const Topic topic : findings.topics) {
            findings.postings.push_back({zone, topic, way});
        }
    }
    findings.topics.clear();
}

/// The same, for every way that the board is shelved by.
void Boards::ask(const Entry& entry, const Cell& cell, Findings& findings) const {
    for (const Way way : ways_of(entry)) {
        if (map_.open(cell, way)) {
            ask(entry, cell, way, findings);
        }
    }
}

/// Notes a difference if the cell's postings on a board, which begin at `link`, are not those found from `first` on.
void Boards::compare(const Entry& entry, const Cell& cell, std::uint32_t link, std::size_t first,
                     Findings& findings) const {
    const auto is_on_this_board = [&] { return links_[link].board == entry.id; };
    std::size_t next = first;
    while (next < findings.postings.size() && is_on_this_board() && links_[link].is(findings.postings[next])) {
        link = links_[link].next;
        ++next;
    }
    if (next < findings.postings.size() || is_on_this_board()) {
        findings.differences.push_back({entry.id, cell, findings.postings.size() - first});
    } else {
        findings.postings.resize(first);
    }
}

/// The slow way, for a cell that someone cannot enter: work on it may be offered at its sides.
void Boards::examine_blocked(const Entry& entry, const Cell& cell, Findings& findings) const {
    const auto examine_one = [&](Cell at) {
        const std::size_t first = findings.postings.size();
        ask(entry, at, findings);
        compare(entry, at, first_link(at, entry.id), first, findings);
    };
    examine_one(cell);
    if (!entry.offers.looks_beside ||
        std::ranges::all_of(ways_of(entry), [&](Way way) { return map_.open(cell, way); })) {
        return;
    }
    for (const Cell side : sides) {
        if (map_.size().contains(cell + side)) {
            examine_one(cell + side);
        }
    }
}

/// Each board is asked about the whole run before the next is. Most answers begin with a read of memory that is not
/// in the cache, and in a loop over one board's function the processor has several of those under way at once.
void Boards::examine(std::span<const Cell> cells, Findings& findings) const {
    for (const Cell& cell : cells) {
        map_.prefetch(cell);
        things_.index().prefetch(cell);
        __builtin_prefetch(&first_[cell]);
        ThingsUpkeep::prefetch_occupant(things_, cell);
    }
    std::array<std::uint32_t, run> links{};
    std::array<bool, run> open_to_all{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        ThingsUpkeep::prefetch_first_at(things_, cells[i]);
        links[i] = first_[cells[i]];
        __builtin_prefetch(&links_[links[i]]);
        open_to_all[i] = std::ranges::all_of(crews_, [&](Way way) { return map_.open(cells[i], way); });
    }
    for (const Cell& cell : cells) {
        ThingsUpkeep::prefetch_second_at(things_, cell);
    }
    findings.differences.clear();
    findings.postings.clear();
    findings.topics.clear();
    for (const Entry* entry : live_) {
        const bool is_for_crews = entry->offers.way == Way{};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (!is_for_crews || !open_to_all[i]) {
                examine_blocked(*entry, cells[i], findings);
                continue;
            }
            const std::size_t first = findings.postings.size();
            for (const Way way : crews_) {
                ask(*entry, cells[i], way, findings);
            }
            // The link that stands for none is after every board.
            while (links_[links[i]].board < entry->id) {
                links[i] = links_[links[i]].next;
            }
            if (findings.postings.size() != first || links_[links[i]].board == entry->id) {
                compare(*entry, cells[i], links[i], first, findings);
            }
        }
    }
}

void Boards::refresh(Threads& threads, std::span<const Cell> cells) {
    constexpr std::size_t most_runs = 512;
    live_.clear();
    for (const Entry& entry : entries_) {
        if (!entry.is_dormant()) {
            live_.push_back(&entry);
        }
    }
    while (!cells.empty()) {
        const auto some = cells.first(std::min(cells.size(), run * most_runs));
        const std::size_t runs = (some.size() + run - 1) / run;
        cells = cells.subspan(some.size());
        findings_.resize(std::max(findings_.size(), runs));
        threads.for_each(runs, 1, [&](std::size_t i, int) {
            examine(some.subspan(i * run, std::min(run, some.size() - i * run)), findings_[i]);
        });
        for (const Findings& findings : std::span(findings_).first(runs)) {
            std::span<const Posting> rest = findings.postings;
            for (const auto& [board, cell, postings] : findings.differences) {
                post(board, cell, rest.first(postings));
                rest = rest.subspan(postings);
            }
        }
    }
}

void Boards::refresh_all(Threads& threads) {
    std::vector<Cell> row;
    map_.size().area().each([&](Cell cell) {
        row.push_back(cell);
        if (cell.x == map_.size().width - 1) {
            refresh(threads, row);
            row.clear();
        }
    });
    all_stale_ = false;
}

/// Replaces a cell's postings on one board.
void Boards::post(BoardId id, Cell cell, std::span<const Posting> postings) {
    Board& board = entries_[id.index].board;
    std::uint32_t before = 0;
    std::uint32_t link = first_[cell];
    while (link != 0 && links_[link].board < id) {
        before = std::exchange(link, links_[link].next);
    }
    while (links_[link].board == id) {
        const Link old = std::exchange(links_[link], {.next = first_unused_});
        first_unused_ = std::exchange(link, old.next);
        if (std::ranges::none_of(postings, [&](Posting posting) { return old.is(posting); })) {
            board.remove(*old.shelf, cell);
        }
    }
    for (auto posting = postings.rbegin(); posting != postings.rend(); ++posting) {
        if (first_unused_ == 0) {
            first_unused_ = static_cast<std::uint32_t>(links_.size());
            links_.emplace_back();
        }
        const std::uint32_t added = std::exchange(first_unused_, links_[first_unused_].next);
        links_[added] = {&board.add(posting->zone, posting->topic, cell), link, id, posting->way};
        link = added;
    }
    if (before != 0) {
        links_[before].next = link;
    } else {
        first_.edit(cell) = link;
    }
    changed = true;
}

/// Moves a cell's postings to the shelves of the zones that it is in now.
void Boards::reshelve(Cell cell) {
    std::vector<Posting> postings;
    for (std::uint32_t link = first_[cell]; link != 0;) {
        const BoardId board = links_[link].board;
        bool moves = false;
        postings.clear();
        for (; links_[link].board == board; link = links_[link].next) {
            const ZoneId zone = navigator_.zones().zone(cell, links_[link].way);
            moves = moves || zone != links_[link].shelf->zone;
            if (zone) {
                postings.push_back({zone, links_[link].shelf->topic, links_[link].way});
            }
        }
        if (moves) {
            post(board, cell, postings);
        }
    }
}

void Boards::follow_zones() {
    std::vector<Way> ways = crews_;
    for (const Entry& entry : entries_) {
        if (!entry.board.empty() && !std::ranges::contains(ways, entry.offers.way)) {
            ways.push_back(entry.offers.way);
        }
    }
    for (const Way way : ways) {
        for (const ChunkSet& chunks : navigator_.zones().changes(way).chunks) {
            chunks.each([&](Cell corner) {
                if (first_.used_near(corner)) {
                    chunk_area(corner).clipped(map_.size().area()).each([&](Cell cell) { reshelve(cell); });
                }
            });
        }
    }
}

/// Work on a large thing is offered all round it, so a touch to one of its cells is a touch to all.
void Boards::widen_to_large_things(std::vector<Cell>& cells) const {
    std::set<ThingId> large;
    for (const Cell cell : cells) {
        for (const Form form : Footprints::forms) {
            if (const ThingId thing = things_.at(cell, form); thing && things_.area(thing).cell_count() > 1) {
                large.insert(thing);
            }
        }
    }
    for (const ThingId thing : large) {
        things_.area(thing).each([&](Cell cell) { cells.push_back(cell); });
    }
}

void Boards::refresh_touched(Threads& threads, const std::function<void(std::span<const Cell>)>& prepare) try {
    // Room for a great order's touches is not kept.
    if (constexpr std::size_t usual_most = 1 << 16; refreshing_.capacity() > usual_most) {
        refreshing_ = std::vector<Cell>();
    }
    refreshing_.clear();
    refreshing_.swap(touched_);
    if (things_.any_large()) {
        widen_to_large_things(refreshing_);
    }
    sort_without_repeats(refreshing_);
    prepare(refreshing_);
    if (all_stale_) {
        refresh_all(threads);
    } else {
        refresh(threads, refreshing_);
    }
} catch (...) {
    // A board that has missed a touch would stay wrong for good.
    touched_.append_range(refreshing_);
    throw;
}

void Boards::mark_built_in(std::size_t first) {
    for (Entry& entry : entries_ | std::views::drop(first)) {
        entry.is_built_in = true;
    }
}

/// The parts are every so manyth row, so that 32 turns cover any map.
bool Boards::offers_any_in_turn(const Entry& entry, Tick turn) const {
    const int turns = std::min(32, map_.size().height);
    Findings findings;
    for (int y = static_cast<int>(turn % turns); y < map_.size().height; y += turns) {
        for (int x = 0; x < map_.size().width; ++x) {
            ask(entry, {x, y}, findings);
        }
    }
    return !findings.postings.empty();
}

void Boards::audit(Violations& violations, std::optional<Tick> turn) const {
    Findings findings;
    for (const Entry& entry : entries_) {
        if (turn && entry.is_built_in && entry.is_dormant() && !offers_any_in_turn(entry, *turn)) {
            continue;
        }
        std::size_t offered = 0;
        map_.size().area().each([&](Cell cell) {
            findings.postings.clear();
            ask(entry, cell, findings);
            offered += findings.postings.size();
            for (const Posting posting : findings.postings) {
                const Shelf* shelf = entry.board.shelf(posting.zone, posting.topic);
                const Board::Many* many = shelf != nullptr ? entry.board.find(posting.zone)->many.get() : nullptr;
                const bool shelved = shelf != nullptr && shelf->cells.contains(cell) &&
                                     (many == nullptr || !many->cells || many->cells->contains(cell));
                if (!shelved && violations.size() < max_violations) {
                    violations.push_back(concat("the ", entry.name, " board misses ", cell));
                }
            }
        });
        std::size_t shelved = 0;
        for (const Shelf& shelf : entry.board.shelves_) {
            shelved += shelf.cells.size();
        }
        if (shelved != offered) {
            violations.push_back(
                concat("the ", entry.name, " board has ", shelved, " offers, but there are ", offered));
        }
    }
}

void Boards::visit_crews(Visitor& visit) {
    visit("crews", crews_);
    if (visit.loading()) {
        const Content& content = things_.content();
        const auto is_known = [&](Way way) {
            return std::to_underlying(plain(way)) < content.ways().size() &&
                   faction_of(way).index < content.factions().size() && std::ranges::count(crews_, way) == 1;
        };
        require(!crews_.empty() && crews_[0] == Way{} && std::ranges::all_of(crews_, is_known),
                "a crew makes no sense");
    }
}

void Boards::rebuild(Threads& threads) {
    for (Entry& entry : entries_) {
        entry.board.racks_.clear();
        entry.board.shelves_.clear();
        entry.board.unused_.clear();
    }
    first_ = CellGrid<std::uint32_t>(map_.size());
    links_.assign(1, {});
    first_unused_ = 0;
    refresh_all(threads);
    touched_.clear();
    changed = true;
}

} // namespace croft::detail
