// A rule of your own: an order, and a job that gets claims, reasons, hashing and the audit from the engine.
#include <croft/rules/rules.hpp>
#include <croft/world/setup.hpp>

#include <iostream>

using namespace croft;

struct Sweep {
    static constexpr std::string_view verb = "sweep";
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

void install_sweeping(Setup& setup) {
    Workforce& work = setup.world().work();
    auto& dirty = setup.state<CellGrid<bool>>("dirt", setup.world().size());
    setup.order<Sweep>([&](const Sweep& order) {
        order.area.each([&](Cell cell) {
            dirty.edit(cell) = true;
            work.touch(cell);
        });
        return Result<>{};
    });
    const auto is_dirty = [&](Cell cell) { return dirty[cell]; };
    const auto sweep = [&](const Turn& turn) {
        if (const Outcome going_on = turn.labour_for(10); !going_on.is_done()) {
            return going_on;
        }
        dirty.edit(turn.cell()) = false;
        return Outcome::done();
    };
    setup.part<Chore>(work, setup.world().map(),
                      ChoreDef{.name = "sweep",
                               .ordered = is_dirty,
                               .possible = is_dirty,
                               .perform = sweep,
                               .describe = [](Cell cell) { return concat("sweep ", cell); },
                               // These three only save time, in a large colony.
                               .scope = Scope::local,
                               .depends_on = Interest{},
                               .only_near = [&](Cell cell) { return dirty.used_near(cell); }});
}

int main() {
    Rules rules = builtin_rules();
    rules.push_back({.name = "sweeping", .install = install_sweeping});
    const auto world = World::create({.rules = rules, .layout = {{16, 16}}}).value();
    world->apply(Spawn{.kind = world->kind("colonist"), .at = Cell{0, 0}, .name = Label{"Ann"}}).value();
    world->apply(Sweep{{{5, 5}, {7, 7}}}).value();
    for (const Tick until : {2, 400}) {
        while (world->tick() < until) {
            world->step();
        }
        std::cout << world->work().counts().done << " done; Ann is " << world->why(world->things().named("Ann"))
                  << '\n';
    }
}

// Output:
// 0 done; Ann is going to sweep [5, 5]
// 9 done; Ann is idle: there is no unclaimed work
