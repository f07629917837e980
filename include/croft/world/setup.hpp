// What a rule is given to join a world with. The built-in rules have nothing more.
#pragma once

#include <croft/core/cell_map.hpp>
#include <croft/world/order_form.hpp>
#include <croft/world/world.hpp>

namespace croft {

enum class Phase : std::uint8_t {
    early, ///< after the orders, before anyone moves
    late,  ///< after the jobs, before work is given out
};

/// Runs a visit over the rules' state as it was saved, which may name fields and states that no longer exist.
using SavedState = std::function<void(const Visit&)>;
/// `from` is the version of the rule that saved the world, or 0 if the world did not have it.
using Migration = std::function<void(int from, const SavedState& saved)>;

/// What the rules of one world have registered. Each list runs in the order of registering.
struct Registry {
    struct State {
        std::string name;
        std::shared_ptr<void> object;
        const void* type = nullptr;
        Visit visit;
    };
    struct Verb {
        std::function<Command(OrderReader, const Keys&)> read;
        std::function<Command(Visitor&)> load;
        std::function<std::optional<Objection>(OrderChecker, const Command&)> check;
        std::vector<std::function<Result<>(const Command&)>> handlers;
        OrderForm (*form)(const Content&) = nullptr;
        std::function<Preview(const Command&)> preview;
    };

    Keys rules;
    std::map<std::string, int> versions;
    std::vector<std::pair<std::string, Migration>> migrations;
    Keys dropped;
    std::vector<State> states;
    std::map<std::string, Verb, std::less<>> verbs;
    std::array<std::vector<std::pair<std::string, std::function<void()>>>, 2> systems;
    std::vector<std::function<void(const Change&)>> on_change;
    std::vector<std::function<void(Map::Edit)>> on_edit;
    std::vector<std::function<void(Cell)>> on_touch;
    std::vector<std::function<std::string(ThingId)>> explain_thing;
    std::vector<std::function<std::string(Cell)>> explain_cell;
    std::vector<std::function<void(ThingId, std::vector<Detail>&)>> details;
    std::vector<std::function<void(Violations&)>> audits;
    std::map<std::string, std::function<std::string()>> conditions;
    std::map<std::string, std::function<int()>> levels;
    std::vector<std::pair<std::string, std::function<bool(Cell)>>> marks;
    std::map<std::string, std::function<void(Cell, Sketch&)>> overlays;
    std::vector<std::function<void(ThingId, Sketch&)>> sketches;
    /// Each visits a thing's value, if it has one.
    std::vector<std::pair<std::string, std::function<void(ThingId, Visitor&)>>> components;
    std::map<std::string, std::function<std::vector<std::int64_t>()>> tallies;
};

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
        require(!std::ranges::contains(registry_.states, name, &Registry::State::name), "two states have one name");
        registry_.states.push_back(
            {name, object, &World::type_tag<T>, [&state = *object, name](Visitor& visit) { visit(name, state); }});
        return *object;
    }

    /// An object that lives as long as the world, and has no state of its own.
    template <class T>
    T& part(auto&&... arguments) {
        const auto object = std::make_shared<T>(std::forward<decltype(arguments)>(arguments)...);
        registry_.states.push_back({.object = object, .type = &World::type_tag<T>});
        return *object;
    }

    /// The state or part of this type that an earlier rule made, or null if that rule is left out.
    template <class T>
    T* find_state() const {
        return static_cast<T*>(world_.find_state(&World::type_tag<T>));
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
        world_.things().watch(pool);
        registry_.components.emplace_back(name, [&pool](ThingId thing, Visitor& visit) {
            if (T* value = pool.find(thing)) {
                visit("value", *value);
            }
        });
        return pool;
    }

    /// A stream of random numbers that no other rule draws from.
    Random& random(const std::string& name);

    /// Several rules may handle one order, as they do `cancel`. A handler that refuses must have changed nothing.
    template <class Order>
    void order(std::function<Result<>(const Order&)> handler) {
        Registry::Verb& verb = registry_.verbs[std::string(Order::verb)];
        verb.read = [](OrderReader reader, const Keys& others) { return Command::of(reader.read<Order>(others)); };
        verb.load = [](Visitor& source) {
            Order order;
            order.fields(source);
            return Command::of(order);
        };
        verb.check = [](OrderChecker checker, const Command& command) { return checker.check(command.as<Order>()); };
        verb.form = FormMaker::of<Order>;
        verb.handlers.emplace_back(
            [handler = std::move(handler)](const Command& command) { return handler(command.as<Order>()); });
    }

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
        registry_.verbs[std::string(Order::verb)].preview = [foresee = std::move(foresee)](const Command& command) {
            return foresee(command.as<Order>());
        };
    }

    /// Runs when a world from an earlier version of this rule has been loaded, with whatever fields still have their
    /// names.
    void migration(Migration migrate) { registry_.migrations.emplace_back(registry_.rules.back(), std::move(migrate)); }

    /// Says that a field of older worlds is left behind on purpose. Its path starts with the name of its state, as
    /// "inn.barrels" does.
    void drop_saved(const std::string& path) { registry_.dropped.push_back(path); }

    /// Runs once a tick.
    void system(Phase phase, std::function<void()> run) {
        registry_.systems.at(std::to_underlying(phase)).emplace_back(registry_.rules.back(), std::move(run));
    }

    // These three run while the world settles, and may change it further. What they are told of may be gone by then.

    void on_change(std::function<void(const Change&)> react) { registry_.on_change.push_back(std::move(react)); }
    void on_edit(std::function<void(Map::Edit)> react) { registry_.on_edit.push_back(std::move(react)); }
    /// For a cell whose things, claims or ground may have changed, before the boards look at it.
    void on_touch(std::function<void(Cell)> react) { registry_.on_touch.push_back(std::move(react)); }

    // These only look. An explanation is empty if the rule has nothing to say.

    void explain_thing(std::function<std::string(ThingId)> say) { registry_.explain_thing.push_back(std::move(say)); }
    void explain_cell(std::function<std::string(Cell)> say) { registry_.explain_cell.push_back(std::move(say)); }
    void details(std::function<void(ThingId, std::vector<Detail>&)> add) {
        registry_.details.push_back(std::move(add));
    }
    void audit(std::function<void(Violations&)> check) { registry_.audits.push_back(std::move(check)); }
    void condition(const std::string& name, std::function<std::string()> say) {
        registry_.conditions[name] = std::move(say);
    }
    void level(const std::string& name, std::function<int()> say) { registry_.levels[name] = std::move(say); }
    /// Something about a cell that front ends show. The rule touches the cell when that changes. There can be 32.
    void mark(std::string name, std::function<bool(Cell)> has) {
        require(registry_.marks.size() < 32, "there can be 32 marks");
        registry_.marks.emplace_back(std::move(name), std::move(has));
    }
    /// `draw` is called for each cell in view.
    void overlay(const std::string& name, std::function<void(Cell, Sketch&)> draw) {
        registry_.overlays[name] = std::move(draw);
    }
    void sketch_thing(std::function<void(ThingId, Sketch&)> draw) { registry_.sketches.push_back(std::move(draw)); }
    /// `count` gives units by kind.
    void tally(const std::string& name, std::function<std::vector<std::int64_t>()> count) {
        registry_.tallies[name] = std::move(count);
    }

private:
    static Preview preview_of(Area area, const std::function<Text(Cell, std::vector<Amount>&)>& why_not);

    World& world_;
    Registry& registry_;
};

} // namespace croft
