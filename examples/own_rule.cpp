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
    const SpaceId dirt = work.add_space();

    setup.order<Sweep>([&](const Sweep& order) {
        order.area.each([&](Cell cell) {
            dirty.edit(cell) = true;
            work.touch(cell);
        });
        return Result<>{};
    });
    const auto sweep_up = [&](ThingId, const Step& step, int& ticks) {
        if (++ticks < 10) {
            return Outcome::working();
        }
        dirty.edit(step.place.cell) = false;
        return Outcome::done();
    };
    const ActionId sweep =
        work.add_action({"sweep", sweep_up, [](const Step& step) { return concat("sweep ", step.place.cell); }});
    const auto offer = [&, dirt](Cell cell, std::vector<Topic>& topics) {
        if (dirty[cell] && work.claims().find(dirt, cell) == nullptr) {
            topics.push_back(0);
        }
    };
    const auto plan = [=](const Offer& at) {
        return Job{.steps = {{.action = sweep, .place = {at.cell}, .claim = Claim::on(dirt, at.cell)}}};
    };
    work.add_work({.name = "sweep", .offers = {offer}, .plan = plan});
}

int main() {
    Rules rules = builtin_rules();
    rules.push_back({.name = "sweeping", .install = install_sweeping});
    const auto world = World::create({.rules = rules, .layout = {{16, 16}}}).value();
    world->apply(Spawn{.kind = world->content().find("colonist"), .at = Cell{0, 0}, .name = Label{"Ann"}}).value();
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
