// Setting boards up, and checking them. Keeping them true is in boards_refresh.cpp.
#include "boards.hpp"

#include <croft/core/text.hpp>

#include <bit>
#include <ranges>

namespace croft::detail {

Boards::Boards(const Navigator& navigator, Things& things)
    : navigator_(navigator), map_(navigator.map()), things_(things), subscriptions_(things.content()),
      on_kind_(things.content().kinds().size()), touches_(map_.size()), postings_(map_.size()),
      batches_(bands_in(map_.size())) {
    things.lanes().add(touches_);
}

BoardId Boards::add(std::string name, Offers offers, BoardUse use) {
    const auto id = BoardId::at(entries_.size());
    require(static_cast<bool>(offers.at) != static_cast<bool>(offers.at_for), "a board needs either `at` or `at_for`");
    require(static_cast<bool>(id), "there can be 65,535 boards");
    const Listeners listener = subscriptions_.add(Interest{});
    if (offers.looks_beside) {
        looking_beside_ |= listener;
    }
    note_way(offers.way);

    Entry& entry =
        *entries_.emplace_back(std::make_unique<Entry>(id, std::move(name), std::move(offers), Board(map_.size())));
    entry.board.joins_shelves_ = use == BoardUse::work;
    entry.board.listener_ = listener;
    widen(entry.board, entry.offers.depends_on, entry.offers.only_on);
    listener_of_.push_back(listener);
    by_bit_[std::countr_zero(listener)].push_back(&entry);
    if (entry.offers.moves_with) {
        moving_.push_back(&entry);
    }
    desks_.clear();
    return id;
}

void Boards::widen(const Board& board, const std::optional<Interest>& depends_on,
                   const std::optional<KindTest>& only_on) {
    subscriptions_.widen(board.listener_, depends_on);
    if (only_on) {
        subscriptions_.widen(board.listener_, Interest{.kinds = *only_on});
        only_on->each(things_.content(), [&](KindId kind) {
            on_kind_[kind.index] |= board.listener_;
            if (things_.content()[kind].form == Form::creature) {
                on_creatures_ |= board.listener_;
            }
        });
    } else {
        on_any_cell_ |= board.listener_;
    }
}

void Boards::add_reaction(const std::optional<Interest>& interest, CellTest when, CellUse react) {
    const Listeners listener = subscriptions_.add(interest);
    reacting_ |= listener;
    reactions_.insert(reactions_.begin() + static_cast<std::ptrdiff_t>(first_review_++),
                      {listener, std::move(when), std::move(react)});
}

void Boards::add_review(BoardId board, CellTest when, CellUse review) {
    reacting_ |= listener_of_[board.index];
    reactions_.push_back({listener_of_[board.index], std::move(when), std::move(review)});
}

void Boards::add_crew(Way way) {
    if (!std::ranges::contains(crews_, way)) {
        crews_.push_back(way);
        note_way(way);
        all_stale_ = true;
    }
}

void Boards::note_way(Way way) {
    if (!std::ranges::contains(ways_, way)) {
        ways_.push_back(way);
    }
}

void Boards::set_out_desks(const Threads& threads) {
    while (std::cmp_less(desks_.size(), threads.count())) {
        desks_.emplace_back().shelvings.resize(entries_.size());
    }
}

FactionId Boards::faction_in(BoardId board, ZoneId zone) const {
    FactionId faction;
    postings_.each((*this)[board].shelves(zone).front()->cells.cells(1).front(), [&](const Posting& posting) {
        if (!faction && posting.board == board && posting.zone == zone) {
            faction = faction_of(posting.way);
        }
    });
    return faction;
}

void Boards::follow_steps(Threads& threads, std::span<const Crowd::Move> moves) {
    constexpr std::size_t run = 512;
    set_out_desks(threads);
    for (const Entry* entry : moving_) {
        if (moves.empty() || entry->is_dormant()) {
            continue;
        }
        threads.for_each((moves.size() + run - 1) / run, 1, [&](std::size_t i, int thread) {
            for (const Crowd::Move& move : moves.subspan(i * run) | std::views::take(run)) {
                const ThingId creature = things_.from_walker(move.who);
                if (creature && entry->offers.moves_with(creature)) {
                    const Listeners listeners =
                        entry->board.listener_ | subscriptions_.of_change(things_.kind_id(creature));
                    desks_[thread].steps.push_back({move.from, listeners});
                    desks_[thread].steps.push_back({move.to, listeners});
                }
            }
        });
    }
    for (Desk& desk : desks_) {
        for (const Touch& step : desk.steps) {
            touches_.add(step.cell, step.listeners);
        }
        desk.steps.clear();
    }
}

void Boards::mark_built_in(std::size_t first) {
    for (const auto& entry : entries_ | std::views::drop(first)) {
        entry->is_built_in = true;
    }
}

/// The parts are every so manyth row, so that 32 turns cover any map.
bool Boards::offers_any_in_turn(const Entry& entry, Tick turn) const {
    const int turns = std::min(32, map_.size().height);
    Desk desk;
    for (int y = static_cast<int>(turn % turns); y < map_.size().height; y += turns) {
        for (int x = 0; x < map_.size().width; ++x) {
            ask(entry, {x, y}, desk);
            if (!desk.after.empty()) {
                return true;
            }
        }
    }
    return false;
}

void Boards::audit(Violations& violations, std::optional<Tick> turn) const {
    Desk desk;
    for (const auto& each : entries_) {
        const Entry& entry = *each;
        if (turn && entry.is_built_in && entry.is_dormant() && !offers_any_in_turn(entry, *turn)) {
            continue;
        }
        std::size_t offered = 0;
        map_.size().area().each([&](Cell cell) {
            ask(entry, cell, desk);
            offered += desk.after.size();
            for (const Posting posting : desk.after) {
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
        for (const Way way : crews_) {
            note_way(way);
        }
    }
}

void Boards::rebuild(Threads& threads) {
    for (const auto& entry : entries_) {
        entry->board.racks_.clear();
        entry->board.shelves_.clear();
        entry->board.unused_.clear();
    }
    ++stirs;
    postings_ = Postings(map_.size());
    desks_.clear();
    set_out_desks(threads);
    clear_batches();
    refresh_all(threads);
    touches_.clear();
    changed = true;
}

} // namespace croft::detail
