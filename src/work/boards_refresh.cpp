// The stages that boards.hpp lists.
#include "boards.hpp"

#include <croft/things/detail/upkeep.hpp>

namespace croft::detail {
namespace {

/// Room for a great order's cells is not kept.
template <class T>
void clear_and_trim(std::vector<T>& items) {
    if (constexpr std::size_t usual_most = 1 << 12; items.capacity() > usual_most && items.size() < usual_most / 4) {
        items = std::vector<T>();
    }
    items.clear();
}

} // namespace

/// Calls `work(item, desk)` for each item. `cells` is how much there is to do in all.
void Boards::share(Threads& threads, std::span<const std::uint32_t> items, std::size_t cells, auto&& work) {
    if (cells < worth_sharing) {
        for (const std::uint32_t item : items) {
            work(item, desks_[0]);
        }
        return;
    }
    threads.for_each(items.size(), 1, [&](std::size_t i, int thread) { work(items[i], desks_[thread]); });
}

/// In a great world the time goes in waiting for memory, so each link of the chain from a cell to what is on it is
/// fetched for a run of cells at once.
void Boards::each_prefetched(std::span<const Touch> touches, auto&& use, const Claims* claims) const {
    constexpr std::size_t run = 16;
    while (!touches.empty()) {
        const auto some = touches.first(std::min(run, touches.size()));
        touches = touches.subspan(some.size());
        if (some.size() > 2) {
            for (const Touch& touch : some) {
                map_.prefetch(touch.cell);
                things_.index().prefetch(touch.cell);
                postings_.prefetch(touch.cell);
                if ((touch.listeners & on_creatures_) != 0) {
                    ThingsUpkeep::prefetch_occupant(things_, touch.cell);
                }
                if (claims != nullptr) {
                    claims->prefetch(pack(touch.cell));
                }
            }
            for (const Touch& touch : some) {
                ThingsUpkeep::prefetch_first_at(things_, touch.cell);
                postings_.prefetch_first(touch.cell);
                if (claims != nullptr) {
                    claims->prefetch(things_.index().first_at(touch.cell));
                }
            }
        }
        for (const Touch& touch : some) {
            use(touch);
        }
    }
}

Boards::Batch& Boards::list_batch(std::size_t band) {
    if (!std::exchange(batches_[band].is_listed, true)) {
        busy_.push_back(static_cast<std::uint32_t>(band));
    }
    return batches_[band];
}

void Boards::clear_batches() {
    for (const std::uint32_t band : busy_) {
        Batch& batch = batches_[band];
        clear_and_trim(batch.touched);
        clear_and_trim(batch.reacting);
        clear_and_trim(batch.questions);
        clear_and_trim(batch.questions_outside);
        batch.asked = 0;
        batch.is_listed = false;
    }
    busy_.clear();
}

/// Work on a large thing is offered all round it, so a touch to one of its cells is a touch to all.
void Boards::widen_to_large_things(Threads& threads) {
    std::size_t cells = 0;
    for (const std::uint32_t band : touches_.busy()) {
        cells += touches_.in(band).size();
    }
    share(threads, touches_.busy(), cells, [this](std::uint32_t band, Desk& desk) {
        for (const Touch& touch : touches_.in(band)) {
            for (const Form form : Footprints::forms) {
                if (const ThingId thing = things_.large_at(touch.cell, form)) {
                    desk.large.emplace_back(thing, touch.listeners);
                }
            }
        }
    });
    for (Desk& desk : desks_) {
        std::ranges::sort(desk.large);
        desk.large.erase(std::ranges::unique(desk.large).begin(), desk.large.end());
        for (const auto& [thing, listeners] : desk.large) {
            things_.area(thing).each([&](Cell cell) { touches_.add(cell, listeners); });
        }
        desk.large.clear();
    }
}

/// Work on a cell that someone cannot enter may be offered at its sides.
void Boards::add_questions_beside(Cell cell, Listeners listeners, Batch& batch) const {
    if ((listeners & looking_beside_) == 0 || !is_blocked(cell)) {
        return;
    }
    for (const Cell side : sides) {
        const Cell beside = cell + side;
        const Listeners boards = map_.size().contains(beside) ? worth_asking(beside, listeners & looking_beside_) : 0;
        if (boards != 0) {
            (band_of(beside) == band_of(cell) ? batch.questions : batch.questions_outside).push_back({beside, boards});
            batch.asked |= boards;
        }
    }
}

void Boards::sift(Batch& batch, const Claims& claims, Desk& desk) const {
    merge_by_cell(batch.touched, desk.table);
    // Asking about a whole chunk pays only if many of its cells are touched, as when a world is made.
    const auto chunks = static_cast<std::size_t>(map_.size().width + chunk_side - 1) / chunk_side;
    const bool is_dense = batch.touched.size() >= chunks * chunk_side;
    desk.near.assign(is_dense ? chunks : 0, std::nullopt);
    const auto near = [&](Cell cell) {
        if (!is_dense) {
            return all_listeners;
        }
        std::optional<Listeners>& known = desk.near[cell.x / chunk_side];
        if (!known) {
            known = boards_near(cell, all_listeners);
        }
        return *known;
    };
    const auto sift_one = [&](Touch touch) {
        const auto wants_it = [&](const Reaction& reaction) {
            return (touch.listeners & reaction.listener) != 0 && reaction.wants(touch.cell);
        };
        const bool reacts = (touch.listeners & reacting_) != 0 && std::ranges::any_of(reactions_, wants_it);
        if (reacts) {
            batch.reacting.push_back(touch.cell);
            // There is no knowing what it will change.
            touch.listeners = all_listeners;
        }
        const Listeners boards = worth_asking(touch.cell, touch.listeners, reacts ? all_listeners : near(touch.cell));
        if (boards != 0) {
            batch.questions.push_back({touch.cell, boards});
            batch.asked |= boards;
        }
        add_questions_beside(touch.cell, touch.listeners, batch);
    };
    each_prefetched(batch.touched, sift_one, &claims);
    std::ranges::sort(batch.reacting);
}

/// Each is asked again, as those before it may have done its work or given it some.
void Boards::react(const CellUse& see) {
    for (const std::uint32_t band : busy_) {
        if (see) {
            for (const Touch& touch : batches_[band].touched) {
                see(touch.cell);
            }
        }
        for (const Cell cell : batches_[band].reacting) {
            for (const Reaction& reaction : reactions_) {
                if (reaction.wants(cell)) {
                    reaction.react(cell);
                }
            }
        }
    }
}

/// Leaves the postings that a cell should have on a board in `desk.after`.
void Boards::ask(const Entry& entry, const Cell& cell, Desk& desk) const {
    desk.after.clear();
    for (const Way way : ways_of(entry)) {
        if (!map_.open(cell, way)) {
            continue;
        }
        desk.topics.clear();
        if (entry.offers.at_for) {
            entry.offers.at_for(cell, way, desk.topics);
        } else {
            entry.offers.at(cell, desk.topics);
        }
        // It has no zone yet if a reaction has just opened it. It is then about to be touched again.
        if (const ZoneId zone = desk.topics.empty() ? ZoneId{} : navigator_.zones().zone(cell, way)) {
            for (const Topic topic : desk.topics) {
                desk.after.push_back({zone, topic, entry.id, way});
            }
        }
    }
}

/// Makes `desk.after` a cell's postings on a board, and notes what that means for the shelves.
void Boards::post(const Entry& entry, const Cell& cell, Desk& desk) {
    desk.before.clear();
    postings_.each(cell, [&](const Posting& posting) {
        if (posting.board == entry.id) {
            desk.before.push_back(posting);
        }
    });
    if (desk.before == desk.after) {
        return;
    }
    postings_.replace(cell, entry.id, desk.after);
    const auto note = [&](const Posting& posting, Shelving::What what) {
        std::vector<Shelving>& shelvings = desk.shelvings[entry.id.index];
        if (shelvings.empty()) {
            desk.to_shelve.push_back(entry.id);
        }
        shelvings.push_back({cell, posting.zone, posting.topic, what});
    };
    bool adds_all_again = false;
    for (const Posting& posting : desk.before) {
        if (!std::ranges::contains(desk.after, posting)) {
            note(posting, Shelving::What::remove);
            adds_all_again = entry.board.joins_shelves_;
        }
    }
    for (const Posting& posting : desk.after) {
        if (adds_all_again || !std::ranges::contains(desk.before, posting)) {
            note(posting, Shelving::What::add);
        }
    }
}

void Boards::answer(const Touch& question, Desk& desk) {
    const Listeners posted = boards_posted_at(question.cell);
    each_bit(question.listeners, [&](int bit) {
        for (const Entry* entry : by_bit_[bit]) {
            ask(*entry, question.cell, desk);
            if (!desk.after.empty() || (posted & entry->board.listener_) != 0) {
                post(*entry, question.cell, desk);
            }
        }
    });
}

void Boards::answer_questions(Threads& threads) {
    Listeners asked = 0;
    std::size_t cells = 0;
    // Bands that this adds to the list have no questions for others.
    for (std::size_t i = 0, count = busy_.size(); i < count; ++i) {
        const Batch& batch = batches_[busy_[i]];
        asked |= batch.asked;
        cells += batch.questions.size();
        for (const Touch& question : batch.questions_outside) {
            list_batch(band_of(question.cell)).questions.push_back(question);
        }
    }
    const Listeners live = live_among(asked);
    share(threads, busy_, cells, [&](std::uint32_t band, Desk& desk) {
        each_prefetched(batches_[band].questions,
                        [&](const Touch& question) { answer({question.cell, question.listeners & live}, desk); });
    });
    shelve(threads);
}

/// Leaves out the dormant boards, and what is no board.
Listeners Boards::live_among(Listeners listeners) const {
    Listeners live = 0;
    each_bit(listeners, [&](int bit) {
        if (!std::ranges::all_of(by_bit_[bit], &Entry::is_dormant)) {
            live |= Listeners{1} << bit;
        }
    });
    return live;
}

/// All of a cell's shelvings are on one desk, in order. What a shelf holds does not depend on the order of its cells.
void Boards::shelve(Threads& threads) {
    std::size_t cells = 0;
    to_shelve_.clear();
    for (Desk& desk : desks_) {
        for (const BoardId board : desk.to_shelve) {
            cells += desk.shelvings[board.index].size();
            if (!std::ranges::contains(to_shelve_, board.index)) {
                to_shelve_.push_back(board.index);
            }
        }
        desk.to_shelve.clear();
    }
    changed = changed || cells > 0;
    share(threads, to_shelve_, cells, [this](std::uint32_t index, Desk&) {
        Board& board = entries_[index]->board;
        for (Desk& desk : desks_) {
            for (const auto& [cell, zone, topic, what] : desk.shelvings[index]) {
                if (what == Shelving::What::add) {
                    board.add(zone, topic, cell);
                } else {
                    board.remove(zone, topic, cell);
                }
            }
            clear_and_trim(desk.shelvings[index]);
        }
    });
}

void Boards::refresh_touched(Threads& threads, const Claims& claims, const CellUse& see) try {
    ++refreshes_;
    set_out_desks(threads);
    if (things_.any_large()) {
        widen_to_large_things(threads);
    }
    std::size_t cells = 0;
    touches_.take([&](std::uint32_t band, std::vector<Touch>& touches) {
        cells += touches.size();
        list_batch(band).touched.swap(touches);
    });
    // Bands with a touch or two each would wait for memory one after another.
    if (busy_.size() > 2 && cells < 4 * busy_.size()) {
        std::vector<Touch> all;
        for (const std::uint32_t band : busy_) {
            all.append_range(batches_[band].touched);
        }
        each_prefetched(all, [](const Touch&) {}, &claims);
    }
    share(threads, busy_, cells, [&](std::uint32_t band, Desk& desk) { sift(batches_[band], claims, desk); });
    react(see);
    answer_questions(threads);
    clear_batches();
    if (all_stale_) {
        refresh_all(threads);
    }
} catch (...) {
    // A board that has missed a touch would stay wrong for good.
    shelve(threads);
    for (const std::uint32_t band : busy_) {
        for (const Touch& touch : batches_[band].touched) {
            this->touch(touch.cell);
        }
    }
    clear_batches();
    throw;
}

/// Adds a question for each cell of a band on which one of these boards could offer something.
void Boards::list_candidates(std::uint32_t band, Listeners live) {
    Batch& batch = batches_[band];
    for (Cell corner{0, static_cast<int>(band) * chunk_side}; corner.x < map_.size().width; corner.x += chunk_side) {
        const Listeners near = boards_near(corner, live);
        if (near == 0) {
            continue;
        }
        const Area chunk = chunk_area(corner).clipped(map_.size().area());
        chunk.each([&](Cell cell) {
            const Listeners boards = boards_of_kinds_at(cell, near);
            if (boards == 0) {
                return;
            }
            batch.questions.push_back({cell, boards});
            batch.asked |= boards;
            // The boards that are asked about the whole chunk miss only the sides that are outside it.
            const bool is_inner = chunk.grown(-1).contains(cell);
            add_questions_beside(cell, is_inner ? boards & ~on_any_cell_ : boards, batch);
        });
    }
}

/// It finds every posting that is missing. It takes a few bands at a time, to keep the lists short.
void Boards::refresh_all(Threads& threads) {
    const auto at_a_time = 4 * static_cast<std::size_t>(threads.count());
    const Listeners live = live_among(all_listeners);
    for (std::size_t first = 0; first < batches_.size(); first += at_a_time) {
        for (std::size_t band = first; band < std::min(first + at_a_time, batches_.size()); ++band) {
            list_batch(band);
        }
        share(threads, busy_, worth_sharing, [&](std::uint32_t band, Desk&) { list_candidates(band, live); });
        answer_questions(threads);
        for (const std::uint32_t band : busy_) {
            batches_[band].questions = std::vector<Touch>();
        }
        clear_batches();
    }
    all_stale_ = false;
}

/// Moves a cell's postings to the shelves of the zones that it is in now.
void Boards::rezone(Cell cell, Desk& desk) {
    const Zones& zones = navigator_.zones();
    // Posting changes the list, so it is read afresh for each board.
    for (;;) {
        BoardId board;
        postings_.each(cell, [&](const Posting& posting) {
            if (posting.zone != zones.zone(cell, posting.way)) {
                board = posting.board;
            }
        });
        if (!board) {
            return;
        }
        desk.after.clear();
        postings_.each(cell, [&](const Posting& posting) {
            if (const ZoneId zone = zones.zone(cell, posting.way); zone && posting.board == board) {
                desk.after.push_back({zone, posting.topic, board, posting.way});
            }
        });
        post(*entries_[board.index], cell, desk);
    }
}

void Boards::follow_zones(Threads& threads) {
    set_out_desks(threads);
    std::size_t cells = 0;
    for (const Way way : ways_) {
        if (!std::ranges::contains(navigator_.ways_in_use(), way)) {
            continue;
        }
        for (const ChunkSet& chunks : navigator_.zones().changes(way).chunks) {
            chunks.each([&](Cell corner) {
                if (postings_.used_near(corner)) {
                    list_batch(band_of(corner)).questions.push_back({corner});
                    cells += chunk_side;
                }
            });
        }
    }
    share(threads, busy_, cells, [this](std::uint32_t band, Desk& desk) {
        merge_by_cell(batches_[band].questions, desk.table);
        for (const Touch& corner : batches_[band].questions) {
            chunk_area(corner.cell).clipped(map_.size().area()).each([&](Cell cell) { rezone(cell, desk); });
        }
    });
    clear_batches();
    shelve(threads);
}

} // namespace croft::detail
