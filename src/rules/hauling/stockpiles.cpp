#include "stockpiles.hpp"

namespace croft {

std::optional<Objection> Stockpile::check(const Content& content) const {
    for (const KindId kind : accepts) {
        if (content[kind].form != Form::item) {
            return Objection{"accepts",
                             concat(in_quotes(content[kind].name), " is not an item, and cannot be stocked")};
        }
    }
    return outside("priority", priority, -max_priority, max_priority);
}

Stockpiles::Stockpiles(Setup& setup)
    : things_(setup.world().things()), work_(setup.world().work()), clearing_(setup.needed<Clearing>()),
      space_(work_.add_space("room")), slots_(setup.world().size()),
      board_(work_.add_board("room", {.at = [this](Cell cell, std::vector<Topic>& topics) { offer_room(cell, topics); },
                                      .dormant = [this] { return policies_[0].cells == 0; }})) {
    setup.order<Stockpile>([this](const Stockpile& order) { return lay_out(order.area, policy_for(order)); });
    setup.order<RemoveStockpile>([this](const RemoveStockpile& order) { return lay_out(order.area, 0); });
    setup.mark("stockpile", [this](Cell cell) { return slots_[cell].policy != 0; });
    setup.preview<Stockpile>([&map = setup.world().map()](const Stockpile&, Cell cell, std::vector<Amount>&) {
        return map.open(cell, Way::colonist) ? "" : "nothing can be stored on a blocked cell";
    });
    setup.preview<RemoveStockpile>([this](const RemoveStockpile&, Cell cell, std::vector<Amount>&) {
        return slots_[cell].policy != 0 ? "" : "there is no stockpile";
    });
    setup.on_touch([this](Cell cell) { tidy(cell); });
    setup.explain_cell([this](Cell cell) { return explain(cell); });
    setup.tally("stocked", [this] {
        std::vector<std::int64_t> units(things_.content().kinds().size());
        slots_.each([&](Cell, Slot slot) {
            if (slot.stack) {
                units[things_.kind_id(slot.stack).index] += things_.count(slot.stack);
            }
        });
        return units;
    });
    setup.audit([this](Violations& violations) {
        slots_.each([&](Cell cell, Slot slot) {
            if (slot.stack != rightful_stack(cell) || !honours_claims(cell, slot.stack)) {
                violations.push_back(concat("the stockpile at ", cell, " stores or awaits the wrong thing"));
            }
        });
    });
}

std::uint32_t Stockpiles::policy_for(const Stockpile& order) {
    Policy wanted{order.priority, order.accepts};
    std::ranges::sort(wanted.kinds);
    const auto first = policies_.begin() + 1;
    auto found = std::find_if(first, policies_.end(), [&](const Policy& old) {
        return old.priority == wanted.priority && old.kinds == wanted.kinds;
    });
    if (found == policies_.end()) {
        found = std::find_if(first, policies_.end(), [](const Policy& old) { return old.cells == 0; });
        found = found != policies_.end() ? found : policies_.emplace(found);
        *found = wanted;
    }
    return static_cast<std::uint32_t>(found - policies_.begin());
}

Result<> Stockpiles::lay_out(Area area, std::uint32_t policy) {
    area.each([&](Cell cell) {
        if (slots_[cell].policy != policy) {
            --policies_[std::exchange(slots_.edit(cell).policy, policy)].cells;
            ++policies_[policy].cells;
            if (policy == 0) {
                slots_.edit(cell).stack = {};
                work_.abort_claimants(space_, pack(cell), "the stockpile was removed");
            }
            work_.touch(cell);
        }
    });
    return {};
}

void Stockpiles::offer_room(Cell cell, std::vector<Topic>& topics) const {
    const Slot slot = slots_[cell];
    if (slot.policy == 0 || clearing_.is_reserved(cell)) {
        return;
    }
    const Claims::Held* awaited = work_.claims().find(space_, cell);
    if (awaited == nullptr && stored_at(cell) == 0) {
        topics.push_back(empty_cell + slot.policy);
        return;
    }
    const KindId kind = awaited != nullptr ? KindId::at(awaited->tag) : things_.kind_id(slot.stack);
    if (unclaimed_room(kind, cell) > 0) {
        topics.push_back(topic(kind, policy_at(cell).priority));
    }
}

ThingId Stockpiles::rightful_stack(Cell cell) const {
    const Policy& policy = policy_at(cell);
    const ThingId stored = slots_[cell].stack;
    if (things_.alive(stored) && !things_.holder(stored) && things_.cell(stored) == cell &&
        policy.accepts(things_.kind_id(stored))) {
        return stored;
    }
    if (work_.claims().find(space_, cell) != nullptr) {
        return {};
    }
    const Index& index = things_.index();
    for (Index::Key first = index.first_at(cell); first != Index::none; first = index.next_sort(first)) {
        const ThingId sample = things_.from_key(first);
        const bool wanted = things_.kind(sample).form == Form::item && policy.accepts(things_.kind_id(sample));
        for (Index::Key key = first; wanted && key != Index::none; key = index.next(key)) {
            if (work_.claims().find(thing_space, key) == nullptr) {
                return things_.from_key(key);
            }
        }
    }
    return {};
}

bool Stockpiles::honours_claims(Cell cell, ThingId stack) const {
    const Claims::Held* awaited = work_.claims().find(space_, cell);
    if (awaited == nullptr) {
        return true;
    }
    const KindId kind = KindId::at(awaited->tag);
    return things_.fits(kind, cell) && !clearing_.is_reserved(cell) && policy_at(cell).accepts(kind) &&
           (!stack || things_.kind_id(stack) == kind) && unclaimed_room(kind, cell) >= 0;
}

void Stockpiles::tidy(Cell cell) {
    if (slots_[cell].policy == 0) {
        return;
    }
    slots_.edit(cell).stack = rightful_stack(cell);
    if (!honours_claims(cell, slots_[cell].stack)) {
        work_.abort_claimants(space_, pack(cell), "the stockpile no longer has that room");
    }
}

int Stockpiles::priority_for(KindId kind, Topic room) const {
    if (room < empty_cell) {
        return kind_of(room) == kind ? priority_of(room) : loose;
    }
    const Policy& policy = policies_[room - empty_cell];
    return policy.accepts(kind) ? policy.priority : loose;
}

int Stockpiles::best_priority(KindId kind, ZoneId zone) const {
    int best = loose;
    board_.each_shelf(zone, [&](const Shelf& shelf) { best = std::max(best, priority_for(kind, shelf.topic)); });
    return best;
}

bool Stockpiles::accepted_anywhere(KindId kind) const {
    return std::ranges::any_of(policies_,
                               [&](const Policy& policy) { return policy.cells > 0 && policy.accepts(kind); });
}

Shelves Stockpiles::room(KindId kind, int priority, ZoneId zone) const {
    Shelves found;
    board_.each_shelf(zone, [&](const Shelf& shelf) {
        if (priority_for(kind, shelf.topic) == priority) {
            found.add(shelf);
        }
    });
    return found;
}

int Stockpiles::unclaimed_room(KindId kind, Cell cell) const {
    const Claims::Held* awaited = work_.claims().find(space_, cell);
    return things_.content()[kind].stack - stored_at(cell) - (awaited != nullptr ? awaited->amount : 0);
}

Claim Stockpiles::claim(Amount amount, Cell cell) const {
    return {space_, pack(cell), amount.count, things_.content()[amount.kind].stack - stored_at(cell),
            amount.kind.index};
}

int Stockpiles::store(ThingId item, int count, Cell cell) {
    Slot& slot = slots_.edit(cell);
    slot.stack = rightful_stack(cell);
    if (!slot.stack) {
        slot.stack = things_.put_down(item, count, cell);
        return count;
    }
    count = things_.kind_id(slot.stack) == things_.kind_id(item)
                ? std::min(count, things_.kind(item).stack - stored_at(cell))
                : 0;
    if (count > 0) {
        things_.merge(item, count, slot.stack);
    }
    return count;
}

std::string Stockpiles::explain(Cell cell) const {
    if (slots_[cell].policy == 0) {
        return "";
    }
    const ThingId stack = slots_[cell].stack;
    const std::string claimed = work_.why_claimed(space_, pack(cell));
    return concat("a stockpile of priority ", policy_at(cell).priority, ", storing ",
                  stack ? concat(things_.count(stack), " ", things_.kind(stack).name) : "nothing",
                  claimed.empty() ? "" : ", with room ", claimed);
}

void Stockpiles::fields(Visitor& visit) {
    visit("policies", policies_);
    visit("slots", slots_);
    if (visit.loading()) {
        require(!policies_.empty(), "the stockpiles have no policies");
        slots_.each([&](Cell, Slot slot) { require(slot.policy < policies_.size(), "a stockpile has no policy"); });
    }
}

} // namespace croft
