// Everything that is in the world: what each thing is, how many, whose, and where.
//
// A thing is on a cell, on a few if it is large, or in another's hands. Creating and destroying it keeps the spatial
// index, the crowd, the map's covers and the ledger in step, and logs the change for rules to react to. Stacks merge
// only when asked to, and only if their kind, owner and variant agree.
//
// While an order is carried out, or a worker's action runs, that faction is *acting*, and what is made is its own.
//
// Lanes may change things as docs/callbacks.md says. A lane sees its own changes at once, except in the totals, the
// searches by kind and the map's covers, which catch up when the lanes close.
#pragma once

#include <croft/core/lanes.hpp>
#include <croft/nav/crowd.hpp>
#include <croft/spatial/index.hpp>
#include <croft/things/change.hpp>
#include <croft/things/detail/footprints.hpp>
#include <croft/things/detail/free_ids.hpp>
#include <croft/things/detail/holdings.hpp>
#include <croft/things/detail/hooks.hpp>
#include <croft/things/detail/lane_buffer.hpp>
#include <croft/things/detail/names.hpp>
#include <croft/things/detail/variants.hpp>
#include <croft/things/detail/wounds.hpp>
#include <croft/things/ledger.hpp>
#include <croft/things/physique.hpp>
#include <croft/things/pool.hpp>

namespace croft {
namespace detail {
class ThingsUpkeep;
}

/// The most that can be asked for. What those then drop or turn into may go beyond it.
inline constexpr std::int64_t max_things = 50'000'000;

/// A lane reaches all of a thing with sides up to this, from any cell on it or close by.
inline constexpr int max_side_in_lanes = Lanes::reach - 3;

/// How a thing is made, where that is not as usual.
struct Making {
    /// If not given, the acting faction has it, unless its kind is wild or another faction's.
    std::optional<FactionId> owner{};
    Variant variant{};
    int turn = 0; ///< quarter turns clockwise, from 0 to 3
    /// Before turning. It is for a site, which takes the shape of what is planned.
    std::optional<Size> size{};
};

/// The cells that something of this size covers from its top left cell, once it is turned.
constexpr Area area_of(Size size, Cell corner, int turn) {
    return {corner,
            corner + (turn % 2 == 0 ? Cell{size.width - 1, size.height - 1} : Cell{size.height - 1, size.width - 1})};
}

/// How soon whoever shows the world should hear of a change.
enum class Urgency : std::uint8_t { now, whenever };

class Things final : private Lanes::Client {
public:
    /// Told of each new stack.
    using Made = std::function<void(ThingId)>;

    /// Makes a faction the acting one, for as long as this lives.
    class [[nodiscard]] Acting {
    public:
        Acting(const Things& things, FactionId faction)
            : acting_(things.acting_here()), before_(std::exchange(acting_, faction)) {}
        Acting(const Acting&) = delete;
        Acting& operator=(const Acting&) = delete;
        ~Acting() { acting_ = before_; }

    private:
        FactionId& acting_;
        FactionId before_;
    };

    Things(const Content& content, Map& map, Crowd& crowd);
    Things(const Things&) = delete;
    Things& operator=(const Things&) = delete;

    const Content& content() const { return content_; }
    const Index& index() const { return index_; }
    const Ledger& ledger() const { return ledger_; }
    /// None outside orders and workers' actions, unless a front end is asking on a faction's behalf.
    FactionId acting() const { return acting_here(); }
    /// Whether whoever is acting or asking may know the affairs of this faction.
    bool is_open_to_view(FactionId owner) const { return !acting() || may_use(acting(), owner); }

    // Hooks, which are added before there are any things.

    /// It must outlive this.
    void watch(Watcher& watcher, const HookUse& use = {});
    /// The same, for one that needs only `ending`, such as a `Pool`.
    void watch_endings(Watcher& watcher, const HookUse& use = {});
    /// `add` may change what a thing drops, just before damage destroys it.
    void adjust_drops(std::function<void(ThingId, std::vector<Amount>&)> add, const HookUse& use = {});
    /// `ask` is asked about a thing just before it drops items or turns into them. What it gives, if anything, is told
    /// of each new stack. The kinds of `use` are those of the thing, not of the items.
    void on_products(std::function<Made(ThingId)> ask, const HookUse& use = {});
    /// `choose` gives the cell on which an item lands that would be spilt or dropped on another. Of several for one
    /// kind, the last counts.
    void steer_drops(std::function<Cell(KindId, Cell)> choose, const HookUse& use = {});
    /// Whether things may be changed in lanes; and the names of the hooks that forbid it, and of the kinds that
    /// are too large for it.
    bool allows_lanes() const { return serial_hooks().empty(); }
    std::span<const std::string> serial_hooks() const { return hooks_.serial(); }

    /// Creatures go round these cells where they can: see `Crowd::avoid`.
    void keep_creatures_off(const CellFlags& hazards) { crowd_.avoid(hazards); }

    // A thing. All but `alive` need one that is alive.

    bool alive(ThingId thing) const { return find_record(thing) != nullptr; }
    KindId kind_id(ThingId thing) const { return record(thing).kind; }
    const Kind& kind(ThingId thing) const { return content_[kind_id(thing)]; }
    int count(ThingId thing) const { return record(thing).count; }
    /// None if it is nobody's.
    FactionId owner(ThingId thing) const { return record(thing).owner; }
    Variant variant(ThingId thing) const { return variants_.variant(record(thing).variant); }
    Ware ware(ThingId thing) const {
        const Record& found = record(thing);
        return found.variant == 0 ? Ware{found.kind.index} : Ware{max_kinds} + found.variant;
    }
    KindId kind_of(Ware ware) const {
        return ware < max_kinds ? KindId::at(ware) : variants_.kind(static_cast<std::uint16_t>(ware - max_kinds));
    }
    int health(ThingId thing) const { return kind(thing).health - wounds_.of(thing); }
    bool is_wounded(ThingId thing) const { return wounds_.of(thing) != 0; }
    Physique physique(ThingId creature) const {
        const Physique* own = physiques_.find(creature);
        return own != nullptr ? *own : Physique{};
    }
    /// The most units of cargo that it takes.
    int carries(ThingId creature) const { return kind(creature).carries + physique(creature).carries_more; }
    /// Its own cell, or its holder's. That of a large thing is its top left.
    Cell cell(ThingId thing) const {
        require(alive(thing), "no such thing");
        return cell_of(thing.index);
    }
    Area area(ThingId thing) const { return footprints_.of(thing).at(cell(thing)); }
    int turn(ThingId thing) const { return footprints_.of(thing).turn; }
    /// How a creature moves, with its faction's doors open to it. For anything else, who must be able to stand there.
    Way way(ThingId thing) const { return way_of(kind(thing), owner(thing)); }
    ThingId holder(ThingId thing) const { return alive(thing) ? from_key(holdings_.holder(thing.index)) : ThingId{}; }
    std::span<const ThingId> held_by(ThingId holder) const { return holdings_.held_by(holder); }
    /// What it holds and does not wear.
    std::vector<ThingId> cargo(ThingId holder) const;
    bool is_worn(ThingId item) const { return holdings_.worn.find(item) != nullptr; }
    /// Units of cargo of one kind, or of every kind if none is given.
    int units_held(ThingId holder, KindId kind = {}) const;
    bool can_merge(ThingId a, ThingId b) const { return a != b && ware(a) == ware(b) && owner(a) == owner(b); }
    /// Empty if it has none.
    std::string_view name(ThingId thing) const { return names_.of(thing); }
    /// Such as `Ann`, `the tree at [3, 4]` or `5 log at [3, 4]`.
    std::string describe(ThingId thing) const;

    // Finding things. Cells must be on the map, and what is held is on none.

    /// Case and outer spaces do not matter. Any thing also answers to "#" and the number of its id.
    ThingId named(std::string_view name) const;
    /// The creature, fixture, floor or site on a cell, or one of its items.
    ThingId at(Cell cell, Form form) const {
        if (form == Form::creature) {
            return from_walker(crowd_.at(cell));
        }
        const Index::Key key = index_.first_in_group(cell, group_of(form));
        return key != Index::none ? from_key(key) : large_at(cell, form);
    }
    /// The same, if it is large.
    ThingId large_at(Cell cell, Form form) const { return footprints_.at(cell, form); }
    /// The top left cell of that thing, or else the cell itself.
    Cell corner_at(Cell cell, Form form) const {
        const ThingId large = footprints_.at(cell, form);
        return large ? this->cell(large) : cell;
    }
    /// The newest of a kind on a cell that is `wanted`; or none.
    ThingId find_at(Cell cell, KindId kind, auto&& wanted) const {
        for (Index::Key key = index_.first_at(cell, kind.index); key != Index::none; key = index_.next(key)) {
            if (wanted(from_key(key))) {
                return from_key(key);
            }
        }
        const ThingId large = any_large() ? footprints_.at(cell, content_[kind].form) : ThingId{};
        return large && kind_id(large) == kind && this->cell(large) != cell && wanted(large) ? large : ThingId{};
    }
    ThingId find_at(Cell cell, KindId kind) const {
        return find_at(cell, kind, [](ThingId) { return true; });
    }
    /// Calls `use(kind)` once for each kind on a cell. A tall pile costs no more than a short one.
    void each_kind_at(Cell cell, auto&& use) const {
        if (const ThingId creature = at(cell, Form::creature)) {
            use(KindId::at(index_.sort_of(creature.index)));
        }
        each_kind_but_creatures_at(cell, use);
    }
    /// These two are quicker.
    void each_item_kind_at(Cell cell, auto&& use) const {
        const Index::Group items = group_of(Form::item);
        for (Index::Key first = index_.first_in_group(cell, items); first != Index::none;
             first = index_.next_sort(first)) {
            if (const Index::Sort sort = index_.sort_of(first); index_.group_of(sort) == items) {
                use(KindId::at(sort));
            }
        }
    }
    void each_kind_but_creatures_at(Cell cell, auto&& use) const {
        for (Index::Key first = index_.first_at(cell); first != Index::none; first = index_.next_sort(first)) {
            use(KindId::at(index_.sort_of(first)));
        }
        each_reaching_into(Area::of(cell), [&](ThingId large) { use(kind_id(large)); });
    }
    bool is_bare(Cell cell) const;
    std::vector<ThingId> all_at(Cell cell) const;
    /// Calls `use(thing)` once for each that is on a cell of an area. It must change no thing.
    void each_in(Area area, auto&& use) const {
        area.each([&](Cell cell) {
            if (const ThingId creature = at(cell, Form::creature)) {
                use(creature);
            }
            for (Index::Key first = index_.first_at(cell); first != Index::none; first = index_.next_sort(first)) {
                for (Index::Key key = first; key != Index::none; key = index_.next(key)) {
                    use(from_key(key));
                }
            }
        });
        each_reaching_into(area, use);
    }
    /// The same, within `radius` steps of a cell or an area.
    void each_near(Area centre, int radius, auto&& use) const {
        const Area area = centre.grown(radius).clipped(map_.size().area());
        if (radius > 0) {
            area.each([&](Cell cell) { prefetch(index_.first_at(cell)); });
        }
        each_in(area, use);
    }
    void each_near(Cell centre, int radius, auto&& use) const { each_near(Area::of(centre), radius, use); }
    /// Calls `use(cell)` for each cell that has some of a kind, or the top left of a large one.
    void each_cell_of(KindId kind, const std::function<void(Cell)>& use) const { index_.each_cell(kind.index, use); }
    /// How many stacks or things of a kind are within a radius, as the crow flies, counting no further than `most`.
    std::size_t count_near(KindId kind, Cell cell, int radius, std::size_t most) const {
        return index_.nearest({&kind.index, 1}, cell, most, radius).size();
    }
    /// In the order of their ids.
    void each(const std::function<void(ThingId)>& use) const;
    std::vector<ThingId> creatures() const;

    // Totals.

    std::int64_t size() const { return static_cast<std::int64_t>(records_.size() - unused_.size()); }
    bool any_on_map(KindId kind) const { return index_.has_any(kind.index); }
    bool any_large() const { return footprints_.any_large(); }
    /// Whether there has ever been any of a kind but the plain one; and how many such there have been of all kinds.
    bool has_variants(KindId kind) const { return variants_.size() > 0 && variants_.has_any(kind); }
    std::size_t variant_count() const { return variants_.size(); }
    /// The units that have this owner, wherever they are.
    std::int64_t units(KindId kind, FactionId owner) const { return units_[place_of(kind, owner)]; }
    /// Those that a faction may use: its own, and nobody's.
    std::int64_t usable_units(KindId kind, FactionId user) const {
        return units(kind, user) + (user ? units(kind, {}) : 0);
    }

    // Making and ending.

    /// Whether one could be created here: on each of its cells the ground is right, and there is no other of its form,
    /// items apart.
    bool fits(KindId kind, Cell cell, const Making& making = {}) const;
    /// Whether it fits, on cells with no creature and no fixture.
    bool is_free(KindId kind, Cell cell, const Making& making = {}) const;
    /// Refuses if, were the area's cells open only as `is_open_after` says, something there would have nowhere to go.
    Result<> check_room_to_block(Area area, const std::function<bool(Cell, Way)>& is_open_after) const;

    /// One thing, of at most a stack. Items may be put on a blocked cell, and are then moved off it.
    ThingId create(KindId kind, Cell cell, int count, Cause cause, const Making& making = {});
    /// Unless `making` says otherwise, it is its holder's owner's.
    ThingId create_held(KindId kind, ThingId holder, int count, Cause cause, const Making& making = {});
    /// As many stacks as it takes.
    void create_stacks(Amount amount, Cell cell, Cause cause, const Made& made = {}, const Making& making = {});
    /// Each unit becomes these items, in the same hands or on the same cell. They have its owner, if it had one.
    void turn_into(ThingId thing, std::span<const Amount> items, Cause cause);
    /// What it holds spills out. It drops nothing else.
    void destroy(ThingId thing, Cause cause);
    /// Takes units from a stack, ending it with the last.
    void use_up(ThingId thing, int count, Cause cause);
    /// At no health it is destroyed and leaves its kind's drops. Says whether that happened. Negative amounts heal.
    bool damage(ThingId thing, int amount, Cause cause = "destroyed");
    /// Takes all its health, or destroys it if it has none to take.
    void kill(ThingId thing, Cause cause);

    // Changing.

    /// The name must be no other thing's.
    void give_name(ThingId thing, std::string_view name);
    /// With whatever it holds that had the same owner. A worker needs a faction.
    void set_owner(ThingId thing, FactionId owner);
    /// It is brought within its limits. This is not for lanes.
    void set_physique(ThingId creature, Physique physique);
    /// Says that a thing's details have changed, in a way that no `Change` shows.
    void notice(ThingId thing, Urgency urgency = Urgency::now) const {
        if (observer_) {
            tell_observer(thing, urgency);
        }
    }

    // Moving. Those that take `count` units of an item split its stack if that is not all of it.

    /// Puts anything on any cell at once, with what it holds. It is refused if the thing would not fit there.
    Result<> move_to(ThingId thing, Cell cell);
    /// They join stacks that the holder has, as far as there is room. What was nobody's becomes the holder's owner's,
    /// unless that is a creature that does not work.
    void hand_to(ThingId item, int count, ThingId holder);
    /// Gives the stack that they now are.
    ThingId put_down(ThingId item, int count, Cell cell);
    /// It must be that they `can_merge`.
    void merge(ThingId item, int count, ThingId into);
    /// A held item stops being cargo, until it leaves that holder.
    void wear(ThingId item);
    /// Puts down all its cargo, where it is.
    void spill(ThingId holder);

    // For the engine and its front ends.

    Lanes& lanes() { return lanes_; }
    /// No key is as great as this.
    std::size_t capacity() const { return records_.size(); }
    /// The thing that the spatial index knows by this key.
    ThingId from_key(Index::Key key) const {
        return key == Index::none ? ThingId{} : ThingId{key, records_[key].generation};
    }
    WalkerId walker(ThingId creature) const {
        const WalkerId* found = walkers_.find(creature);
        return found != nullptr ? *found : WalkerId{};
    }
    ThingId from_walker(WalkerId walker) const { return walker ? by_walker_[walker.index] : ThingId{}; }
    /// `observer` is told of each cell of a thing that is noticed. It is no part of the state.
    void observe(std::function<void(Cell, bool can_wait)> observer) { observer_ = std::move(observer); }
    void audit(Violations& violations) const;
    void fields(Visitor& visit);

private:
    friend class detail::ThingsUpkeep;

    /// What a record has for an owner if the saved world had none for it. It then gets its kind's.
    static constexpr FactionId unsaved_owner{254};

    struct Record {
        /// While the place is unused, that of the next thing to have it. So asking whether an old id is alive reads
        /// nothing else, and any lane may, whichever is using the place.
        mutable std::uint32_t generation = 1;
        KindId kind; ///< none while the place is unused
        std::uint16_t count = 0;
        detail::Variants::Number variant = 0;
        FactionId owner = unsaved_owner;

        void fields(auto& visit) {
            std::uint32_t last_given = kind ? generation : generation - 1;
            visit("generation", last_given);
            visit("kind", kind);
            if (visit.loading()) {
                generation = kind ? last_given : next_generation(last_given);
            }
            visit("count", count);
            visit("variant", variant);
            visit("owner", owner.index);
        }
    };

    static constexpr Index::Group group_of(Form form) {
        constexpr std::array<Index::Group, 5> by_form{0, Index::walkers, 1, 2, 3};
        return by_form[std::to_underlying(form)];
    }
    Index make_index() const;
    static constexpr std::uint32_t next_generation(std::uint32_t last) { return std::max(last + 1, 1U); }
    /// Null if it is not alive. What is made in a lane may be beyond the size of the column.
    const Record* find_record(ThingId thing) const {
        const Record* found = records_.pages().find(thing.index);
        const bool is_alive = found != nullptr &&
                              std::atomic_ref(found->generation).load(std::memory_order_relaxed) == thing.generation &&
                              found->kind;
        return is_alive ? found : nullptr;
    }
    const Record& record(ThingId thing) const {
        const Record* found = find_record(thing);
        require(found != nullptr, "no such thing");
        return *found;
    }
    Cell cell_of(Index::Key key) const { return index_.cell_of(index_.contains(key) ? key : holdings_.holder(key)); }
    FactionId& acting_here() const { return Lanes::is_in_lane() ? buffers_.here().acting : acting_; }
    void prefetch(Index::Key key) const {
        __builtin_prefetch(records_.pages().find(key));
        index_.prefetch(key);
    }
    std::size_t place_of(KindId kind, FactionId owner) const {
        return (owner ? owner.index + 1 : 0) * content_.kinds().size() + kind.index;
    }
    Way way_of(const Kind& kind, FactionId owner) const {
        const bool minds_owners =
            kind.form == Form::creature && (kind.works || (content_.passage().open_doors & bit(kind.way)) != 0);
        return minds_owners ? way_for(kind.way, owner) : kind.way;
    }
    /// Calls `use(thing)` once for each large thing that is on a cell of an area but has its top left outside it.
    void each_reaching_into(Area area, auto&& use) const {
        if (!any_large()) [[likely]] {
            return;
        }
        area.each([&](Cell cell) {
            for (const Form form : detail::Footprints::forms) {
                const ThingId large = footprints_.at(cell, form);
                if (large && !area.contains(this->cell(large)) && this->area(large).clipped(area).min == cell) {
                    use(large);
                }
            }
        });
    }

    // In making.cpp.
    FactionId owner_for(const Kind& kind, const Making& making) const;
    Gait gait_of(ThingId creature) const;
    ThingId add_record(Record record);
    std::uint32_t take_id(KindId kind);
    void remove_record(ThingId thing);
    void book(ThingId thing, Cause cause);
    void remove(ThingId thing, Cause cause);
    void recount(ThingId thing, int by);
    void leave_drops(ThingId thing, Cause cause);
    Made products_hook(ThingId thing) const;
    Cover cover_for(Cell cell) const;
    void update_cover(Area area);
    Area log(Change::What what, ThingId thing, Cause cause = {});

    // In moving.cpp.
    Cell landing(KindId kind, Cell cell) const;
    ThingId take(ThingId item, int count, Cell cell, ThingId holder);
    void pour(ThingId item, int count, ThingId into);
    void attach(ThingId thing, Cell cell, ThingId holder);
    void detach(ThingId thing);
    void relocate(ThingId thing, Cell to);

    // In things_lanes.cpp.
    static void require_in_reach(Area area);
    void require_in_reach(ThingId thing) const;
    static void require_serial_for(const Kind& kind);
    void count_units(KindId kind, FactionId owner, int by);
    /// Gives a lasting copy of the cause.
    Cause book_units(KindId kind, Cause cause, Ledger::Line units);
    void tell_observer(ThingId thing, Urgency urgency) const;
    /// These two are the map's, as they will be once it has the covers that lanes have set.
    Barrier barrier_at(Cell cell) const;
    bool is_open(Cell cell, Way way) const;
    void set_cover(Cell cell, Cover cover);
    void open_lanes(std::span<const std::uint32_t> loads) override;
    void close_lanes(Threads& threads) override;
    void take_in(detail::LaneBuffer& buffer);
    void renumber_new_variants();

    // In things_state.cpp.
    void rebuild();
    void count_loaded();
    std::string_view fault_of(ThingId thing) const;

    const Content& content_;
    Map& map_;
    Crowd& crowd_;
    Lanes lanes_{map_.size()};
    mutable FactionId acting_;

    Column<Record> records_;
    FreeIds unused_;
    Index index_;
    Ledger ledger_;
    std::vector<std::int64_t> units_; ///< by owner and kind
    detail::Wounds wounds_;
    Pool<WalkerId> walkers_;
    Pool<Physique> physiques_; ///< of those that are not as their kind is
    std::vector<ThingId> by_walker_;
    detail::Holdings holdings_;
    detail::Names names_;
    detail::Footprints footprints_;
    detail::Variants variants_;

    detail::Hooks hooks_{content_};
    std::function<void(Cell, bool)> observer_;
    std::vector<Change> changes_;

    mutable ByLane<detail::LaneBuffer> buffers_{map_.size()};
    std::vector<std::uint32_t> busy_lanes_;
    CellGrid<std::optional<Barrier>> coming_barriers_{map_.size()};
};

} // namespace croft
