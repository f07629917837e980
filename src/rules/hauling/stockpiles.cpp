#include "stockpiles.hpp"

#include <ranges>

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
    : world_(setup.world()), things_(setup.world().things()), work_(setup.world().work()),
      clearing_(setup.needed<Clearing>()), spare_(setup.needed<Carrying>().spare()), space_(work_.add_space("room")),
      slots_(setup.world().size()),
      board_(work_.add_board("room", {.dormant = [this] { return policies_[0].cells == 0; },
                                      .at_for = std::bind_front(&Stockpiles::offer_room, this),
                                      .depends_on = interest(),
                                      .only_near = [this](Cell cell) { return slots_.used_near(cell); }})) {
    list_policies();
    setup.order<Stockpile>([this](const Stockpile& order) { return lay_out(order.area, policy_for(order)); });
    setup.order<RemoveStockpile>([this](const RemoveStockpile& order) { return lay_out(order.area, 0); });
    setup.order<EditStockpile>([this](const EditStockpile& order) { return edit(order); });
    setup.settings([this](Cell cell) { return settings_at(cell); });
    setup.mark("stockpile", [this](Cell cell) { return is_open_to_view(cell); });
    setup.preview<Stockpile>([this](const Stockpile&, Cell cell, std::vector<Amount>&) {
        return world_.map().open(cell, any_walker) ? "" : "nothing can be stored on a blocked cell";
    });
    setup.preview<RemoveStockpile>([this](const RemoveStockpile&, Cell cell, std::vector<Amount>&) {
        return is_open_to_view(cell) ? "" : "there is no stockpile";
    });
    setup.on_touch(interest(), [this](Cell cell) { return is_untidy(cell); }, [this](Cell cell) { tidy(cell); });
    setup.explain_cell([this](Cell cell) { return explain(cell); });
    setup.tally("stocked", [this] {
        std::vector<std::int64_t> units(things_.content().kinds().size());
        slots_.each([&](Cell cell, Slot slot) {
            if (slot.stack && is_open_to_view(cell)) {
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
    Policy wanted{.priority = order.priority, .kinds = order.accepts, .faction = world_.faction()};
    std::ranges::sort(wanted.kinds);
    const auto first = policies_.begin() + 1;
    auto found = std::find_if(first, policies_.end(), [&](const Policy& old) {
        return old.priority == wanted.priority && old.kinds == wanted.kinds && old.faction == wanted.faction;
    });
    if (found == policies_.end()) {
        found = std::find_if(first, policies_.end(), [](const Policy& old) { return old.cells == 0; });
        if (found == policies_.end()) {
            found = policies_.emplace(found);
        }
        *found = wanted;
    }
    return static_cast<std::uint32_t>(found - policies_.begin());
}

/// Another faction's cells are passed over.
Result<> Stockpiles::lay_out(Area area, std::uint32_t policy) {
    std::vector<std::uint32_t> begun_or_ended;
    area.each([&](Cell cell) {
        const std::uint32_t old = slots_[cell].policy;
        if (old == policy || (old != 0 && faction_at(cell) != world_.faction())) {
            return;
        }
        slots_.edit(cell).policy = policy;
        if (--policies_[old].cells == 0 && old != 0) {
            begun_or_ended.push_back(old);
        }
        if (++policies_[policy].cells == 1 && policy != 0) {
            begun_or_ended.push_back(policy);
        }
        if (policy == 0) {
            slots_.edit(cell).stack = {};
            work_.abort_claimants(space_, pack(cell), "the stockpile was removed");
        }
        work_.touch(cell);
    });
    if (!begun_or_ended.empty()) {
        list_policies();
        touch_stored_below(policies_[std::ranges::max(begun_or_ended, {},
                                                      [&](std::uint32_t each) { return policies_[each].priority; })]);
    }
    return {};
}

void Stockpiles::list_policies() {
    std::vector<std::uint32_t> in_use;
    for (std::uint32_t policy = 1; policy < policies_.size(); ++policy) {
        if (policies_[policy].cells > 0) {
            in_use.push_back(policy);
        }
    }
    std::ranges::stable_sort(in_use, std::greater{}, [&](std::uint32_t policy) { return policies_[policy].priority; });
    naming_.assign(things_.content().kinds().size(), {});
    taking_all_.clear();
    for (const std::uint32_t policy : in_use) {
        if (policies_[policy].kinds.empty()) {
            taking_all_.push_back(policy);
        }
        for (const KindId kind : policies_[policy].kinds) {
            naming_.at(kind.index).push_back(policy);
        }
    }
}

/// Whether those are outranked may have changed.
void Stockpiles::touch_stored_below(const Policy& policy) {
    const auto is_below = [&](const Policy& other) { return other.cells > 0 && other.priority < policy.priority; };
    if (std::ranges::any_of(policies_, is_below)) {
        slots_.each([&](Cell cell, Slot slot) {
            if (slot.stack && is_below(policies_[slot.policy])) {
                work_.touch(cell);
            }
        });
    }
}

bool Stockpiles::is_outranked(Cell cell) const {
    const Policy& own = policy_at(cell);
    for (const auto list : accepting(things_.kind_id(slots_[cell].stack))) {
        for (auto other = list.begin(); other != list.end() && policies_[*other].priority > own.priority; ++other) {
            if (policies_[*other].faction == own.faction) {
                return true;
            }
        }
    }
    return false;
}

void Stockpiles::offer_room(Cell cell, Way way, std::vector<Topic>& topics) const {
    const Slot slot = slots_[cell];
    if (slot.policy == 0 || faction_at(cell) != faction_of(way) || clearing_.is_reserved(cell) ||
        !world_.map().open(cell, any_walker)) {
        return;
    }
    const Claims::Held* awaited = work_.claims().find(space_, cell);
    if (awaited == nullptr && stored_at(cell) == 0) {
        topics.push_back((clearing_.is_hot(cell) ? hot_empty_cell : empty_cell) + slot.policy);
        return;
    }
    const Ware ware = awaited != nullptr ? static_cast<Ware>(awaited->tag) : things_.ware(slot.stack);
    if (unclaimed_room(ware, cell) > 0 && !clearing_.would_harm(things_.kind_of(ware), cell)) {
        topics.push_back(topic(ware, policy_at(cell).priority));
    }
}

ThingId Stockpiles::rightful_stack(Cell cell) const {
    const Policy& policy = policy_at(cell);
    const ThingId stored = slots_[cell].stack;
    if (things_.alive(stored) && !things_.holder(stored) && things_.cell(stored) == cell &&
        policy.accepts(things_.kind_id(stored)) && may_use(policy.faction, things_.owner(stored))) {
        return stored;
    }
    if (work_.claims().find(space_, cell) != nullptr) {
        return {};
    }
    const auto can_adopt = [&](ThingId item) {
        return may_use(policy.faction, things_.owner(item)) && work_.claims().find(thing_space, item.index) == nullptr;
    };
    ThingId found;
    things_.each_item_kind_at(cell, [&](KindId kind) {
        if (!found && policy.accepts(kind)) {
            found = spare_.find(cell, kind, can_adopt);
        }
    });
    return found;
}

bool Stockpiles::honours_claims(Cell cell, ThingId stack) const {
    const Claims::Held* awaited = work_.claims().find(space_, cell);
    if (awaited == nullptr) {
        return true;
    }
    const auto ware = static_cast<Ware>(awaited->tag);
    const KindId kind = things_.kind_of(ware);
    return things_.fits(kind, cell) && !clearing_.is_reserved(cell) && policy_at(cell).accepts(kind) &&
           (!stack || things_.ware(stack) == ware) && unclaimed_room(ware, cell) >= 0;
}

/// What was nobody's becomes the faction's when it is stored.
ThingId Stockpiles::adopt(Cell cell) {
    const ThingId stack = rightful_stack(cell);
    if (stack != slots_[cell].stack) {
        slots_.edit(cell).stack = stack;
    }
    if (stack) {
        things_.set_owner(stack, faction_at(cell));
    }
    return stack;
}

bool Stockpiles::awaits_harm(Cell cell) const {
    const Claims::Held* awaited = clearing_.is_hot(cell) ? work_.claims().find(space_, cell) : nullptr;
    return awaited != nullptr && clearing_.would_harm(things_.kind_of(static_cast<Ware>(awaited->tag)), cell);
}

bool Stockpiles::is_untidy(Cell cell) const {
    const Slot slot = slots_[cell];
    if (slot.policy == 0) {
        return false;
    }
    return slot.stack != rightful_stack(cell) || (slot.stack && things_.owner(slot.stack) != faction_at(cell)) ||
           !honours_claims(cell, slot.stack) || awaits_harm(cell);
}

void Stockpiles::tidy(Cell cell) {
    if (!honours_claims(cell, adopt(cell))) {
        work_.abort_claimants(space_, pack(cell), "the stockpile no longer has that room");
    }
    if (awaits_harm(cell)) {
        work_.abort_claimants(space_, pack(cell), "the place for its load is too near a hearth");
    }
}

int Stockpiles::best_priority(Ware ware, ZoneId zone) const {
    const auto begun = board_.shelves(zone, topic(ware, loose), topic(ware, Stockpile::max_priority));
    int best = begun.empty() ? loose : priority_of(begun.back()->topic);
    for (const auto list : accepting(things_.kind_of(ware))) {
        for (auto policy = list.begin(); policy != list.end() && policies_[*policy].priority > best; ++policy) {
            if (std::ranges::any_of(empty_cells(*policy, things_.kind_of(ware), zone), std::identity{})) {
                best = policies_[*policy].priority;
            }
        }
    }
    return best;
}

std::optional<Topic> Stockpiles::part_topic(Cell cell) const {
    const Slot slot = slots_[cell];
    if (!things_.alive(slot.stack) || things_.count(slot.stack) == things_.kind(slot.stack).stack ||
        slot.policy >= 1U << policy_bits || work_.claims().find(space_, cell) != nullptr ||
        work_.claims().unclaimed(things_, slot.stack) < things_.count(slot.stack) || clearing_.is_reserved(cell) ||
        clearing_.would_harm(things_.kind_id(slot.stack), cell) || !things_.fits(things_.kind_id(slot.stack), cell)) {
        return std::nullopt;
    }
    return first_part_topic | things_.ware(slot.stack) << policy_bits | slot.policy;
}

bool Stockpiles::would_make_room(Topic part, Topic waiting, ZoneId zone) const {
    const Policy& policy = policies_[policy_of(part)];
    const Ware ware = ware_of(waiting);
    return policy.priority > priority_of(waiting) && policy.accepts(things_.kind_of(ware)) &&
           best_priority(ware, zone) <= priority_of(waiting);
}

bool Stockpiles::accepted_anywhere(KindId kind) const {
    return std::ranges::any_of(accepting(kind) | std::views::join, [&](std::uint32_t policy) {
        return things_.is_open_to_view(policies_[policy].faction);
    });
}

Shelves Stockpiles::room(Ware ware, int priority, ZoneId zone) const {
    Shelves found;
    if (const Shelf* shelf = begun(ware, priority, zone)) {
        found.add(*shelf);
    }
    for (const std::uint32_t policy : accepting(things_.kind_of(ware)) | std::views::join) {
        if (policies_[policy].priority != priority) {
            continue;
        }
        for (const Shelf* shelf : empty_cells(policy, things_.kind_of(ware), zone)) {
            if (shelf != nullptr) {
                found.add(*shelf);
            }
        }
    }
    return found;
}

int Stockpiles::unclaimed_room(Ware ware, Cell cell) const {
    const Claims::Held* awaited = work_.claims().find(space_, cell);
    return things_.content()[things_.kind_of(ware)].stack - stored_at(cell) -
           (awaited != nullptr ? awaited->amount : 0);
}

Claim Stockpiles::claim(Ware ware, int units, Cell cell) const {
    return {space_, pack(cell), units, things_.content()[things_.kind_of(ware)].stack - stored_at(cell),
            static_cast<int>(ware)};
}

int Stockpiles::store(ThingId item, int count, Cell cell) {
    const ThingId stack = adopt(cell);
    if (!stack) {
        slots_.edit(cell).stack = things_.put_down(item, count, cell);
        return count;
    }
    count = things_.can_merge(item, stack) ? std::min(count, things_.kind(item).stack - stored_at(cell)) : 0;
    if (count > 0) {
        things_.merge(item, count, stack);
    }
    return count;
}

std::string Stockpiles::explain(Cell cell) const {
    if (!is_open_to_view(cell)) {
        return "";
    }
    const ThingId stack = slots_[cell].stack;
    const std::string claimed = work_.why_claimed(space_, pack(cell));
    return concat("a stockpile of priority ", policy_at(cell).priority, ", storing ",
                  stack ? concat(things_.count(stack), " ", things_.kind(stack).name) : "nothing",
                  claimed.empty() ? "" : ", with room ", claimed,
                  clearing_.is_hot(cell) ? "; it is by a hearth, and takes nothing that burns or cooks" : "");
}

void Stockpiles::fields(Visitor& visit) {
    visit("policies", policies_);
    visit("slots", slots_);
    if (visit.loading()) {
        require(!policies_.empty(), "the stockpiles have no policies");
        slots_.each([&](Cell, Slot slot) { require(slot.policy < policies_.size(), "a stockpile has no policy"); });
        list_policies();
    }
}

} // namespace croft
