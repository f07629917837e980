// Everything that is in the world: what each thing is, how many, and where.
//
// A thing is on a cell or in another's hands. Creating and destroying it keeps the spatial index, the crowd, the map's
// covers and the ledger in step, and logs the change for rules to react to. Stacks merge only when asked to.
#pragma once

#include <croft/nav/crowd.hpp>
#include <croft/spatial/index.hpp>
#include <croft/things/detail/free_ids.hpp>
#include <croft/things/ledger.hpp>
#include <croft/things/pool.hpp>

namespace croft {

/// The most that can be asked for. What those then drop or turn into may go beyond it.
inline constexpr std::int64_t max_things = 50'000'000;

struct Change {
    enum class What : std::uint8_t {
        arrived,   ///< created on the cell, or put there
        recounted, ///< its stack grew or shrank
        wounded,   ///< it lost its first health, or got the last back
        left,      ///< picked up, or moved off the cell
        ended,
    };

    What what = What::arrived;
    KindId kind;
    ThingId thing;
    Cell cell;   ///< its holder's, if it is held
    Cause cause; ///< of its creation or its end, in the world's own copy
};

class Things {
public:
    /// Told of each new stack.
    using Made = std::function<void(ThingId)>;

    Things(const Content& content, Map& map, Crowd& crowd);
    Things(const Things&) = delete;
    Things& operator=(const Things&) = delete;

    const Content& content() const { return content_; }
    const Index& index() const { return index_; }
    const Ledger& ledger() const { return ledger_; }
    /// It must outlive this.
    void watch(Watcher& watcher) { watchers_.push_back(&watcher); }

    /// `observer` is told of the cell of each thing that is noticed, for whoever shows the world. It is no part of the
    /// state.
    void observe(std::function<void(Cell, bool slight)> observer) { observer_ = std::move(observer); }
    /// Says that a thing's details have changed, in a way that no `Change` shows. A slight change may be shown late.
    void notice(ThingId thing, bool slight = false) const {
        if (observer_ && kind(thing).form != Form::creature) {
            observer_(cell(thing), slight);
        }
    }

    /// `add` may change what a thing drops, just before damage destroys it.
    void adjust_drops(std::function<void(ThingId, std::vector<Amount>&)> add) { drop_rules_.push_back(std::move(add)); }
    /// `leave` is asked about a thing just before it drops items or turns into them. What it gives, if anything, is
    /// told of each new stack.
    void bequeath(std::function<Made(ThingId)> leave) { bequests_.push_back(std::move(leave)); }

    // Looking. All but `alive` need a thing that is alive, and cells that are on the map.

    /// No key is as great as this.
    std::size_t capacity() const { return records_.size(); }
    std::int64_t size() const { return static_cast<std::int64_t>(records_.size() - unused_.size()); }
    bool alive(ThingId thing) const {
        return thing.index < records_.size() && records_[thing.index].generation == thing.generation &&
               records_[thing.index].kind;
    }
    KindId kind_id(ThingId thing) const { return record(thing).kind; }
    const Kind& kind(ThingId thing) const { return content_[kind_id(thing)]; }
    int count(ThingId thing) const { return record(thing).count; }
    int health(ThingId thing) const;
    bool is_wounded(ThingId thing) const { return wounds_.find(thing) != nullptr; }
    /// Its own cell, or its holder's.
    Cell cell(ThingId thing) const;
    ThingId holder(ThingId thing) const;
    std::span<const ThingId> held_by(ThingId holder) const;
    /// What it holds and does not wear.
    std::vector<ThingId> cargo(ThingId holder) const;
    bool is_worn(ThingId item) const { return worn_.find(item) != nullptr; }
    /// Units of cargo of one kind, or of every kind if none is given.
    int units_held(ThingId holder, KindId kind = {}) const;
    /// Empty if it has none.
    std::string_view name(ThingId thing) const;
    /// Case and outer spaces do not matter. Any thing also answers to "#" and the number of its id.
    ThingId named(std::string_view name) const;
    /// Such as `Ann`, `the tree at [3, 4]` or `5 log at [3, 4]`.
    std::string describe(ThingId thing) const;

    /// The thing that the spatial index knows by this key.
    ThingId from_key(Index::Key key) const {
        return key == Index::none ? ThingId{} : ThingId{key, records_[key].generation};
    }
    WalkerId walker(ThingId creature) const;
    ThingId from_walker(WalkerId walker) const { return walker ? by_walker_[walker.index] : ThingId{}; }
    /// The creature, fixture or floor on a cell, or one of its items.
    ThingId at(Cell cell, Form form) const;
    /// What is on a cell, not counting what is held.
    std::vector<ThingId> all_at(Cell cell) const;
    /// Calls `use(thing)` for each that is on a cell within `radius` steps, in reading order. It must change no thing.
    void each_near(Cell centre, int radius, auto&& use) const {
        const Area area = Area::of(centre).grown(radius).clipped(map_.size().area());
        if (radius > 0) {
            area.each([&](Cell cell) {
                if (const Index::Key key = index_.first_at(cell); key != Index::none) {
                    index_.prefetch(key);
                    __builtin_prefetch(&records_[key]);
                }
            });
        }
        area.each([&](Cell cell) {
            for (Index::Key first = index_.first_at(cell); first != Index::none; first = index_.next_sort(first)) {
                for (Index::Key key = first; key != Index::none; key = index_.next(key)) {
                    use(from_key(key));
                }
            }
        });
    }
    /// In the order of their ids.
    void each(const std::function<void(ThingId)>& use) const;
    std::vector<ThingId> creatures() const;

    /// Whether one could be created here: its ground is right, and the cell has no other of its form, items apart.
    bool fits(KindId kind, Cell cell) const;
    /// Whether it fits, on a cell with no creature and no fixture.
    bool is_free(KindId kind, Cell cell) const {
        return fits(kind, cell) && !crowd_.at(cell) && !at(cell, Form::fixture);
    }

    // Changing.

    /// One thing, of at most a stack. Items may be put on a blocked cell, from which `clear_blocked` moves them.
    ThingId create(KindId kind, Cell cell, int count, Cause cause);
    ThingId create_held(KindId kind, ThingId holder, int count, Cause cause);
    /// As many stacks as it takes.
    void create_stacks(Amount amount, Cell cell, Cause cause, const Made& made = {});
    /// Each unit becomes these items, in the same hands or on the same cell.
    void turn_into(ThingId thing, std::span<const Amount> items, Cause cause);
    /// What it holds spills out. It drops nothing else.
    void destroy(ThingId thing, Cause cause);
    /// Takes units from a stack, ending it with the last.
    void use_up(ThingId thing, int count, Cause cause);
    /// At no health it is destroyed and leaves its kind's drops. Says whether that happened. Negative amounts heal.
    bool damage(ThingId thing, int amount, Cause cause = "destroyed");
    /// Takes all its health, or destroys it if it has none to take.
    void kill(ThingId thing, Cause cause) {
        kind(thing).health > 0 ? void(damage(thing, health(thing), cause)) : destroy(thing, cause);
    }
    /// The name must not be in use.
    void give_name(ThingId thing, std::string_view name);

    // These move `count` units of an item, splitting its stack if that is not all of it.

    /// They join stacks of their kind that the holder has, as far as there is room.
    void hand_to(ThingId item, int count, ThingId holder);
    /// Gives the stack that they now are.
    ThingId put_down(ThingId item, int count, Cell cell);
    void merge(ThingId item, int count, ThingId into);
    /// A held item stops being cargo, until it leaves that holder.
    void wear(ThingId item);
    /// Puts down all its cargo, where it is.
    void spill(ThingId holder);

    /// Refuses if, were only these ways left open in the area, something there would have nowhere to go.
    Result<> check_room_to_block(Area area, const std::function<Ways(Cell)>& ways_after) const;
    Result<> check_room_to_block(Area area, Ways ways_after) const {
        return check_room_to_block(area, [ways_after](Cell) { return ways_after; });
    }
    /// Moves whatever can no longer be on these cells to the nearest free ones.
    void clear_blocked(std::span<const Cell> cells);
    /// Catches up with the crowd's last step. Steps are not logged as changes.
    void follow_crowd(Threads& threads);

    /// Has the processor fetch what ending these things will need, so that the waits for memory overlap.
    void prefetch(std::span<const Index::Key> keys) const;
    /// The same, for looking at one, if it is not `none`.
    void prefetch(Index::Key key) const {
        if (key < records_.size()) {
            __builtin_prefetch(&records_[key]);
            index_.prefetch(key);
        }
    }

    bool has_changes() const { return !changes_.empty(); }
    /// Moves the log into `changes`, and starts a new one.
    void take_changes(std::vector<Change>& changes);

    void audit(Violations& violations) const;
    void fields(Visitor& visit);

private:
    struct Record {
        std::uint32_t generation = 0;
        KindId kind; ///< none while the place is unused
        std::uint16_t count = 0;

        void fields(auto& visit) {
            visit("generation", generation);
            visit("kind", kind);
            visit("count", count);
        }
    };

    const Record& record(ThingId thing) const {
        require(alive(thing), "no such thing");
        return records_[thing.index];
    }
    void check_loaded() const;
    void announce(ThingId thing, Cause cause);
    ThingId add_record(KindId kind, int count);
    void remove(ThingId thing, Cause cause);
    std::vector<Made> heirs_of(ThingId thing) const;
    void recount(ThingId thing, int by);
    ThingId take(ThingId item, int count, Cell cell, ThingId holder);
    void attach(ThingId thing, Cell cell, ThingId holder);
    void detach(ThingId thing);
    void update_cover(Cell cell);
    Cover cover_for(Cell cell) const;
    void relocate(ThingId thing, Cell to);
    void log(Change::What what, ThingId thing, Cause cause = {});

    const Content& content_;
    Map& map_;
    Crowd& crowd_;

    Column<Record> records_;
    FreeIds unused_;
    Index index_;
    Ledger ledger_;
    Pool<int> wounds_;
    Pool<ThingId> holders_;
    Pool<std::vector<ThingId>> contents_;
    Pool<std::string> names_;
    Pool<WalkerId> walkers_;
    Pool<bool> worn_;

    std::vector<ThingId> by_walker_;
    std::map<std::string, ThingId> by_name_;
    std::vector<Watcher*> watchers_;
    std::function<void(Cell, bool)> observer_;
    std::vector<std::function<void(ThingId, std::vector<Amount>&)>> drop_rules_;
    std::vector<std::function<Made(ThingId)>> bequests_;
    std::vector<Change> changes_;
    std::vector<Index::Move> moves_;
};

} // namespace croft
