// One simulated world. Any number can run in a process; each is used from one thread at a time.
//
// A tick carries out the orders that are due, runs the early systems, moves the crowd, does a tick of every job, runs
// the late systems, advances the clocks, and gives out work. After each of those the world settles: zones, boards and
// claims catch up with what changed, and rules react. The same definition and the same orders give the same hash, on
// any number of threads.
//
// If a system, a reaction or the handler of a queued order throws, the call to `step`, `apply` or `settle` finishes its
// work and then throws that on, and the world can be used. A throw from anywhere else in a tick leaves it half done:
// the world then refuses to step or be saved until it is restored.
#pragma once

#include <croft/core/random.hpp>
#include <croft/things/clocks.hpp>
#include <croft/things/detail/upkeep.hpp>
#include <croft/work/detail/upkeep.hpp>
#include <croft/work/workforce.hpp>
#include <croft/world/advice.hpp>
#include <croft/world/chronicle.hpp>
#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>
#include <croft/world/sketch.hpp>

namespace croft {

struct Layout {
    Size size{};
    /// A content letter for each cell, in reading order. If it is empty, all is bare ground.
    std::string letters{};

    /// From a host's own grid, in reading order, each of whose numbers is a place in `legend`.
    static Layout of(Size size, const auto& numbers, std::string_view legend) {
        Layout layout{size};
        for (const auto number : numbers) {
            layout.letters += legend.at(static_cast<std::size_t>(number));
        }
        return layout;
    }
};

struct WorldDef {
    Rules rules{};
    /// If null, the rules' own.
    std::shared_ptr<const Content> content{};
    Layout layout{};
    std::uint64_t seed = 1;
    /// 0 means one for each core.
    int threads = 1;
    /// The names of rules that are left out on purpose. A saved world that is opened gets any other that it lacks.
    Keys left_out{};
};

/// Numbers a world's orders from 0, as they are given.
using Ticket = std::int64_t;

struct Refusal {
    Ticket ticket = 0;
    std::string cause{};
};

/// Units by the name of their kind, leaving out those that have none.
using Tally = std::map<std::string, std::int64_t>;

/// Something that a rule knows about a thing, such as its percentage of rot.
struct Detail {
    Text name{};
    double value = 0;
    bool is_flag = false;
    std::string text{}; ///< in place of the value, if it is not empty

    /// If the value is the percentage of this timer that has passed, or that is left if it `falls`, front ends work it
    /// out for themselves. Otherwise the rule has `Things::notice` the thing when the value changes.
    const Timer* timer = nullptr;
    bool falls = false;

    static Detail of(std::string_view name, const Timer& timer, ThingId thing, bool falls = false) {
        return {.name = name,
                .value = falls ? 100 - timer.percent_passed(thing) : timer.percent_passed(thing),
                .timer = &timer,
                .falls = falls};
    }
    /// Such as "rot: 80", or "burning".
    std::string shown() const;
};

/// What an order would do.
struct Preview {
    /// Why not, of the whole order or else of the first cell that it would pass over; or the harm that it would do.
    std::string objection{};
    std::vector<Cell> passed{}; ///< the cells of its area that it would pass over
    int cells = 0;              ///< and how many it would not; -1 if its rule does not say
    std::vector<Amount> cost{};
    std::optional<Cell> target{}; ///< of an order that chooses one, as a grab does
    std::string does{};           ///< of an order that chooses a job: completes "it would ..."

    void fields(auto& visit) {
        visit("objection", objection);
        visit("passed", passed);
        visit("cells", cells);
        visit("cost", cost);
        visit("target", target);
        visit("does", does);
    }
};

struct EngineMigration;
struct OrderForm;
struct Registry;
struct Unarchived;

class World {
public:
    static Result<std::unique_ptr<World>> create(const WorldDef& def);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    Tick tick() const { return tick_; }
    void step();

    /// Queues an order for the start of the step from `tick`, or of the next step if that has passed.
    Result<Ticket> order(const Command& command, Tick tick = 0);
    template <class Order>
    Result<Ticket> order(const Order& what, Tick tick = 0) {
        return order(Command::of(what), tick);
    }
    /// Carries out an order at once, between steps.
    Result<> apply(const Command& command);
    template <class Order>
    Result<> apply(const Order& what) {
        return apply(Command::of(what));
    }
    /// The order that a table describes. `others` are its keys that the caller has read. Its cells are counted from
    /// `origin`. It throws BadInput.
    Command read_order(const std::string& verb, const Value& table, const Keys& others, Cell origin = {}) const;
    /// The same, of one that has its verb as "do", and may have a "tick".
    Command read_order(const Value& table) const { return read_order(table.at("do").name(), table, {"do", "tick"}); }
    /// The order whose fields a loading visitor gives. The verb must be one of `verbs`.
    Command load_order(const std::string& verb, Visitor& source) const;
    /// Whether a command, from anywhere, is well formed and makes sense on this map.
    Result<> check(const Command& command) const;
    /// Who gives a command that has passed `check`. If it names a faction it is that one, and is refused if any of its
    /// pawns is another's. Otherwise it is the faction of its first pawn, or else the first faction.
    Result<FactionId> faction_for(const Command& command) const;
    Keys verbs() const;
    std::vector<OrderForm> forms() const;
    Preview preview(const Command& command) const;
    /// 0 if it has had none, or not for a long time.
    std::int64_t last_order_of(std::uint64_t sender) const;
    /// The queued orders that the last step could not carry out.
    std::span<const Refusal> refusals() const { return refusals_; }

    /// The newest events, oldest first. They are not state: a loaded world starts with none.
    const std::deque<Event>& events() const { return events_; }
    /// How many there have been, of which the last `kept_events` are kept. A front end remembers how many it has seen.
    std::int64_t event_count() const { return event_count_; }
    static constexpr std::size_t kept_events = 1000;
    /// It has the events that were announced during a step or an order.
    const Chronicle& chronicle() const { return chronicle_; }

    const Content& content() const { return *content_; }
    /// None if there is no such kind, and an order then says so.
    KindId kind(std::string_view name) const { return content_->find(name); }
    Size size() const { return map().size(); }
    const Map& map() const { return navigator_.map(); }
    const Navigator& navigator() const { return navigator_; }
    const Crowd& crowd() const { return crowd_; }
    const Things& things() const { return things_; }
    const Workforce& work() const { return work_; }
    const Rooms& rooms() const { return rooms_; }
    const Clocks& clocks() const { return clocks_; }

    /// While the result lives, the questions below are answered for one faction, and give away nothing of another's
    /// stocks, plans or reasons. So are previews. Orders that name no faction are then that one's.
    Things::Acting acting_for(FactionId faction) const { return {things_, faction}; }
    /// Whose order is being carried out, or who is asking; or else the first faction.
    FactionId faction() const { return things_.acting() ? things_.acting() : first_faction; }

    /// What a thing is doing or waiting for; empty if there is nothing to say.
    std::string why(ThingId thing) const;
    /// The same, of the orders that concern a cell.
    std::string why(Cell cell) const;
    std::vector<Detail> details(ThingId thing) const;
    /// "counts" is every unit in the world. Rules add others, such as "stocked".
    std::map<std::string, Tally> tallies() const;

    /// What is wrong just now, but for what concerns one worker, which takes a call for each.
    std::vector<ActiveAlert> alerts() const;
    void add_alerts_about(ThingId worker, std::vector<ActiveAlert>& alerts) const;
    /// A kind that a thing waits for, and of which none can be had; or none.
    KindId lack_of(ThingId thing) const;
    /// Why there is no more of a kind for a place, and then why there is none of what that would take, and so on.
    std::vector<ChainLink> why_lacking(KindId kind, Cell near) const;
    PlaceSettings settings_at(Cell cell) const;
    /// Why an order cannot yet be given with this kind or name in it; empty if it can.
    std::string why_locked(std::string_view verb, std::string_view choice) const;
    Keys page_names() const;
    /// Empty if there is no such page.
    std::vector<PageRow> page(const std::string& name) const;
    std::vector<PageRow> questions() const;

    /// What rules have to say of the world as a whole, such as the "weather".
    std::map<std::string, std::string> conditions() const;

    /// The same, as numbers: the "light" out of 100, or the "rain".
    std::map<std::string, int> levels() const;
    /// A bit for each of the `mark_names` that a cell has, such as "stockpile".
    std::uint32_t marks(Cell cell) const;
    Keys mark_names() const;
    /// The rules' overlays, and what they draw about a thing that is selected.
    Keys overlays() const;
    void sketch(const std::string& overlay, Area area, Sketch& sketch) const;
    void sketch_thing(ThingId thing, Sketch& sketch) const;
    /// Each component that a thing has, with its fields.
    Keys components(ThingId thing) const;

    /// `observer` is told of each cell that may look different, but for creatures. It must change nothing.
    void observe(const std::function<void(Cell, bool slight)>& observer);
    /// The seconds that each part of a tick has taken since the last call, if that said to go on timing.
    std::map<std::string, double> take_timings(bool go_on);
    /// The same, of how its threads have been used.
    Threads::Times take_thread_times(bool go_on) { return threads_.take_times(go_on); }

    std::uint64_t hash() const;
    /// The whole state. `restore` takes it into a world of the same build, rules, content, size and seed.
    Bytes snapshot() const;
    void restore(std::span<const std::byte> bytes);
    /// That of an empty world which `restore` can take a snapshot of this one into.
    WorldDef definition(int threads = 1) const;
    /// Visits the state, but for the orders that are yet to come. The visitor must not be loading.
    void visit_present(Visitor& visit) const;
    /// Works out every index, zone, claim and total afresh, and lists what differs.
    Violations audit() const;

    /// The state of this type that a rule keeps, or null if that rule is left out.
    template <class T>
    const T* state() const {
        return static_cast<const T*>(find_state(&type_tag<T>));
    }

    // For rules, from their orders, actions and systems. Changes made otherwise are not orders, and nobody replays
    // them.

    Map& map() { return navigator_.map(); }
    Things& things() { return things_; }
    Workforce& work() { return work_; }
    Clocks& clocks() { return clocks_; }
    std::uint64_t seed() const { return seed_; }
    Threads& threads() { return threads_; }
    int thread_count() const { return threads_.count(); }
    /// Tells the acting faction, or everyone if there is none.
    void announce(std::string kind, std::string text, std::optional<Cell> cell = std::nullopt);
    /// Tells a thing's owner, or everyone if it has none.
    void announce(std::string kind, std::string text, ThingId about);
    /// None stands for everyone.
    void announce_to(FactionId faction, std::string kind, std::string text, std::optional<Cell> cell = std::nullopt);
    /// Random numbers that depend only on the seed, the tick, a thing and a number of the caller's, and so need no
    /// state.
    Random dice(ThingId thing, std::uint64_t purpose) const {
        return Random(seed_ + scramble(tick_ + (purpose << 40)), thing.number());
    }
    /// For a callback of local scope, to change what is not near it: see `Lanes::serially`. The same faction acts.
    void serially(auto work) {
        things_.lanes().serially([this, faction = things_.acting(), work = std::move(work)] {
            const auto acting = acting_for(faction);
            work();
        });
    }
    /// Lets everything catch up with the changes so far. An order that makes millions calls it now and then.
    void settle();

private:
    friend class Auditor;
    friend class Sense;
    friend class Setup;
    friend class PendingArchive;
    friend Bytes archive(const World& world, const Pack& pack);
    friend Result<Unarchived> unarchive(std::span<const std::byte> bytes, const Rules& rules, int threads,
                                        std::span<const EngineMigration> migrations);
    template <class T>
    static constexpr char type_tag = 0;

    struct SiftedChanges;

    void* find_state(const void* type) const;
    World(const WorldDef& def, std::shared_ptr<const Content> content);
    void install(const Rules& rules);
    void furnish(const Layout& layout);
    void timed(std::string_view part, auto&& work);
    void attempt(auto&& callback);
    std::function<void(Cell)> guarded(std::function<void(Cell)> react);
    void finish_before_throwing(auto&& work);
    Result<FactionId> acting_faction_for(const Command& command) const;
    Result<> check_locks(const Command& command, FactionId faction) const;
    void carry_out_due_orders();
    void settle_now();
    void settle_fully();
    void follow_touches();
    void require_whole() const;
    void follow_map();
    bool buries(const Change& change) const;
    void sift_changes(std::size_t run);
    void follow_changes();
    std::uint64_t made_with() const;
    void fields(Visitor& visit);
    void rebuild();
    Violations audit(Violations of_zones, const Violations& of_rooms, detail::DormantBoards dormant) const;

    std::shared_ptr<const Content> content_;
    std::uint64_t seed_;
    Keys left_out_;
    Rules rules_; ///< as it was given them, for `definition`
    Threads threads_;
    Navigator navigator_;
    Crowd crowd_;
    Things things_;
    Rooms rooms_;
    Clocks clocks_;
    Workforce work_;
    detail::ThingsUpkeep things_upkeep_{things_};
    detail::WorkUpkeep work_upkeep_{work_};
    std::unique_ptr<Registry> registry_;

    Tick tick_ = 0;
    Ticket next_ticket_ = 0;
    std::map<std::pair<Tick, Ticket>, Command> pending_;

    std::map<std::uint64_t, std::pair<Tick, std::int64_t>> senders_;
    Chronicle chronicle_;

    std::function<void(Cell, bool)> observer_;
    std::optional<std::map<std::string, double, std::less<>>> timings_;
    std::vector<Refusal> refusals_;
    std::deque<Event> events_;
    std::int64_t event_count_ = 0;
    std::vector<Change> changes_;
    std::vector<SiftedChanges> sifted_; ///< for each run of those
    bool settling_ = false;
    bool in_call_ = false;     ///< to `step`, `apply` or `settle`
    std::exception_ptr fault_; ///< the first that a callback has thrown in that call
    bool half_stepped_ = false;
};

} // namespace croft
