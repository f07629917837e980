// What a rule is given to join a world with. The built-in rules have nothing more.
#pragma once

#include <croft/core/cell_map.hpp>
#include <croft/world/order_form.hpp>
#include <croft/world/schema_pool.hpp>
#include <croft/world/world.hpp>

namespace croft {

class Lookout;

enum class Phase : std::uint8_t {
    early, ///< after the orders, before anyone moves
    late,  ///< after the jobs, before work is given out
};

/// Runs a visit over the rules' state as it was saved, which may name fields and states that no longer exist.
using SavedState = std::function<void(const Visit&)>;
/// `from` is the version of the rule that saved the world, or 0 if the world did not have it.
using Migration = std::function<void(int from, const SavedState& saved)>;

class Setup {
public:
    explicit Setup(World& world) : world_(world), registry_(*world.registry_) {}

    /// Actions, kinds of work, boards and spaces of claims are added through `world().work()`, and timers through
    /// `world().clocks()`.
    World& world() const { return world_; }

    /// An object that lives as long as the world, and whose `fields` are saved and hashed with it.
    template <class T>
    T& state(const std::string& name, auto&&... arguments) {
        const auto object = std::make_shared<T>(std::forward<decltype(arguments)>(arguments)...);
        add_state(name, object, &World::type_tag<T>,
                  [&state = *object](Visitor& visit, std::string_view saved_as) { visit(saved_as, state); });
        return *object;
    }

    /// An object that lives as long as the world, and has no state of its own.
    template <class T>
    T& part(auto&&... arguments) {
        const auto object = std::make_shared<T>(std::forward<decltype(arguments)>(arguments)...);
        add_part(object, &World::type_tag<T>);
        return *object;
    }

    /// The state or part of this type that an earlier rule made, or null if that rule is left out. Name that rule in
    /// `Rule::after`.
    template <class T>
    T* find_state() const {
        return static_cast<T*>(find_earlier(&World::type_tag<T>));
    }

    /// The same, of a rule that this one `needs`.
    template <class T>
    T& needed() const {
        T* found = find_state<T>();
        require(found != nullptr, "a rule must declare the rules that it needs");
        return *found;
    }

    /// State for some things, which goes when they do.
    template <class T>
    Pool<T>& component(const std::string& name) {
        auto& pool = state<Pool<T>>(name);
        add_component(name, pool, [&pool](ThingId thing, Visitor& visit) {
            if (T* value = pool.find(thing)) {
                visit("value", *value);
            }
        });
        return pool;
    }
    /// The same, described at run time. It is saved just as a struct with those fields would be.
    SchemaPool& component(const std::string& name, const Schema& schema);

    /// A stream of random numbers that no other rule draws from.
    Random& random(const std::string& name);

    /// Several rules may handle one order, as they do `cancel`. A handler that refuses must have changed nothing.
    template <class Order>
    void order(std::function<Result<>(const Order&)> handler) {
        add_order(OrderSchema::of<Order>(), &World::type_tag<Order>,
                  [handler = std::move(handler)](const Command& command) { return handler(command.as<Order>()); });
    }
    /// The same, described at run time.
    void order(const OrderSchema& schema, std::function<Result<>(const SchemaRecord&)> handler);

    /// For an order that has an `area`: `why_not` says why it would pass over a cell, or else adds what that would
    /// cost.
    template <class Order>
    void preview(std::function<Text(const Order&, Cell, std::vector<Amount>& cost)> why_not) {
        preview_whole<Order>([why_not = std::move(why_not)](const Order& order) {
            return preview_of(order.area,
                              [&](Cell cell, std::vector<Amount>& cost) { return why_not(order, cell, cost); });
        });
    }
    template <class Order>
    void preview_whole(std::function<Preview(const Order&)> foresee) {
        add_preview(Order::verb, &World::type_tag<Order>,
                    [foresee = std::move(foresee)](const Command& command) { return foresee(command.as<Order>()); });
    }
    /// What `preview` makes of `why_not`, for a whole preview that adds to it.
    static Preview preview_of(Area area, const std::function<Text(Cell, std::vector<Amount>&)>& why_not);
    // `preview` and `preview_whole`, for an order that is described at run time.
    void preview(const OrderSchema& schema,
                 std::function<Text(const SchemaRecord&, Cell, std::vector<Amount>& cost)> why_not);
    void preview_whole(const OrderSchema& schema, std::function<Preview(const SchemaRecord&)> foresee);

    /// Runs when a world from an earlier version of this rule has been loaded, with whatever fields still have their
    /// names.
    void migration(Migration migrate);

    /// Says that a field of older worlds is left behind on purpose. Its path starts with the name of its state, as
    /// "inn.barrels" does.
    void drop_saved(const std::string& path);

    /// Runs once a tick.
    void system(Phase phase, std::function<void()> run);

    // These run while the world settles, and may change it further. What they are told of may be gone by then.

    void on_change(std::function<void(const Change&)> react);
    void on_change(const ChangeInterest& interest, std::function<void(const Change&)> react);
    void on_edit(std::function<void(Map::Edit)> react);
    /// For a cell whose things, claims or ground may have changed, before the boards look at it.
    void on_touch(std::function<void(Cell)> react);
    /// The same, for some touches. `when` says whether there is anything to do; it runs on several threads, and changes
    /// nothing. Every board then looks at the cell.
    void on_touch(const Interest& interest, std::function<bool(Cell)> when, std::function<void(Cell)> react);

    // These only look. An explanation is empty if the rule has nothing to say.

    void explain_thing(std::function<std::string(ThingId)> say);
    void explain_cell(std::function<std::string(Cell)> say);
    void details(std::function<void(ThingId, std::vector<Detail>&)> add);
    /// `add` lists what is wrong for `world.faction()` just now: see advice.hpp.
    void alerts(std::function<void(std::vector<ActiveAlert>&)> add);
    /// An alert of this kind about each worker of whom it `holds`.
    void alert_about_workers(std::string kind, std::function<bool(ThingId)> holds);
    /// `say` gives a kind that a thing waits for, and of which none can be had; or none.
    void lack(std::function<KindId(ThingId)> say);
    /// `say` tells how more of a kind would come to a place, and what stops that. The first rule to answer is heard.
    void source(std::function<std::optional<ChainLink>(KindId, Cell near)> say);
    void settings(std::function<PlaceSettings(Cell)> read);
    /// `why_locked` says why `world.faction()` cannot yet give an order with this kind or name in it, or gives nothing.
    /// Such an order is refused, and front ends do not offer it.
    void locks(std::function<std::string(std::string_view verb, std::string_view choice)> why_locked);
    /// Something that a player can open and read, with buttons that give orders. Several rules may write on one.
    void page(const std::string& name, std::function<std::vector<PageRow>()> write);
    /// `add` lists what is waiting for an answer from `world.faction()`. Front ends show that unasked.
    void questions(std::function<void(std::vector<PageRow>&)> add);
    void audit(std::function<void(Violations&)> check);
    /// `check` says what it suspects of being nonsense, every few hundred ticks while a `Sense` watches: see sense.hpp.
    void sense(std::function<void(Lookout&)> check);
    void condition(const std::string& name, std::function<std::string()> say);
    void level(const std::string& name, std::function<int()> say);
    /// Something about a cell that front ends show. The rule touches the cell when that changes. There can be 32.
    void mark(std::string name, std::function<bool(Cell)> has);
    /// `draw` is called for each cell in view.
    void overlay(const std::string& name, std::function<void(Cell, Sketch&)> draw);
    void sketch_thing(std::function<void(ThingId, Sketch&)> draw);
    /// `count` gives units by kind.
    void tally(const std::string& name, std::function<std::vector<std::int64_t>()> count);

private:
    // `type` tells one C++ type from another. It is null for what is described at run time.
    void add_state(const std::string& name, std::shared_ptr<void> object, const void* type,
                   std::function<void(Visitor&, std::string_view saved_as)> visit);
    void* find_earlier(const void* type) const;
    void add_part(std::shared_ptr<void> object, const void* type);
    void add_component(const std::string& name, Watcher& values, std::function<void(ThingId, Visitor&)> visit_value);
    void add_order(const OrderSchema& schema, const void* type, std::function<Result<>(const Command&)> handler);
    void add_preview(std::string_view verb, const void* type, std::function<Preview(const Command&)> foresee);

    World& world_;
    Registry& registry_;
};

} // namespace croft
