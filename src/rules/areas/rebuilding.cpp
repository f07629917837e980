// The home area grows round what is built, and what is burnt or broken within it is planned again.
#include "painted_areas.hpp"

#include <croft/rules/building.hpp>
#include <croft/rules/hearths.hpp>
#include <croft/rules/needs.hpp>

namespace croft {
namespace {

/// In cells.
constexpr int home_margin = 3;
/// So that nobody carries logs into the fire or the fight.
constexpr Tick rebuilt_after = ticks_per_hour;

class Rebuilding {
public:
    Rebuilding(Setup& setup, PaintedAreas& areas) : world_(setup.world()), areas_(areas), hearths_(world_) {
        // A world with no needs does nothing unprompted.
        if (setup.find_state<Eating>() == nullptr) {
            return;
        }
        const auto concerns_it = [](const Change& change) {
            const bool is_built = change.what == Change::What::arrived && change.cause == "built";
            const bool is_lost =
                change.what == Change::What::ended && (change.cause == "burnt" || change.cause == "destroyed");
            return change.owner && (is_built || is_lost);
        };
        setup.on_change({.kinds = KindSet(world_.things(), "build"), .when = concerns_it},
                        [this](const Change& change) { follow(change); });
        setup.system(Phase::late, [this] { plan_due(); });
    }

    void fields(Visitor& visit) { visit("losses", losses_); }

private:
    struct Loss {
        Tick at = 0;
        FactionId owner;
        Build order;

        void fields(auto& visit) {
            visit("at", at);
            visit("owner", owner);
            visit("order", order);
        }
    };

    void follow(const Change& change) {
        if (change.what == Change::What::arrived) {
            areas_.add(change.owner, PaintedAreas::home,
                       change.area().grown(home_margin).clipped(world_.size().area()));
        } else if (areas_.contains(change.owner, PaintedAreas::home, change.cell)) {
            const int turn = world_.content()[change.kind].size.width == change.width ? 0 : 1;
            losses_.push_back({world_.tick(), change.owner, {change.kind, Area::of(change.cell), turn}});
        }
    }

    /// What a hearth has burnt would only burn again.
    void plan_due() {
        while (!losses_.empty() && losses_.front().at + rebuilt_after <= world_.tick()) {
            const Loss loss = losses_.front();
            losses_.pop_front();
            Command command = Command::of(loss.order);
            command.faction = loss.owner;
            if (world_.check(command) && hearths_.fire_risk(loss.order.kind, loss.order.area).empty() &&
                !world_.things().at(loss.order.area.min, Form::site) && !is_built_on(loss)) {
                std::ignore = world_.apply(command);
            }
        }
    }

    bool is_built_on(const Loss& loss) const {
        const ThingId there = world_.things().at(loss.order.area.min, world_.content()[loss.order.kind].form);
        return there && world_.things().kind(there).key("build") != nullptr;
    }

    World& world_;
    PaintedAreas& areas_;
    Hearths hearths_;
    std::deque<Loss> losses_; ///< the oldest first
};

} // namespace

void install_rebuilding(Setup& setup, PaintedAreas& areas) {
    setup.state<Rebuilding>("rebuilding", setup, areas);
}

} // namespace croft
