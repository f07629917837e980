#include "breakdowns.hpp"

#include <croft/rules/combat.hpp>
#include <croft/rules/creatures.hpp>

namespace croft {
namespace {

constexpr int wandering_range = 20;
constexpr int lingering_ticks = 80;
constexpr int smashing_range = 16;

enum class Temper : std::uint8_t { on_edge, wandering, smashing };

class Breakdowns {
public:
    Breakdowns(Setup& setup, const Moods& moods)
        : world_(setup.world()), things_(world_.things()), moods_(moods), combat_(setup.needed<Combat>()),
          tempers_(setup.component<Temper>("tempers")), relief_(setup, "let_off_steam"),
          wandering_(world_, "wander", "wander off to"), buildings_(things_, [](const Kind& kind) {
              return kind.form == Form::fixture && kind.health > 0 && kind.key("build") != nullptr;
          }) {
        const Value& keys = world_.content().section("mood");
        smashes_ = keys.at("smashes").number(0, 100);
        reviews_ = &world_.clocks().add(
            {.name = "mood review",
             .by_kind = KindSet::workers(things_).durations({keys.at("review").number(1, max_ticks), 25}),
             .expire = [this](ThingId pawn) { review(pawn); }});
        fits_ = &world_.clocks().add(
            {.name = "breakdown",
             .by_kind = KindSet::workers(things_).durations({keys.at("breakdown").number(1, max_ticks), 25}),
             .starts = [](KindId) { return false; },
             .expire = [this](ThingId pawn) { recover(pawn); }});
        world_.work().add_impulse(
            {[](const Kind& kind) { return kind.works; }, [this](ThingId pawn, Router&) { return plan(pawn); }});
        setup.explain_thing([this](ThingId thing) {
            return fits_->running(thing) ? "it has broken down, and will do no work until it recovers" : "";
        });
    }

private:
    void review(ThingId pawn) {
        reviews_->start(pawn);
        if (fits_->running(pawn)) {
            return;
        }
        // Children and the fallen have no breakdowns.
        if (!moods_.is_miserable(pawn) || world_.work().is_controlled(pawn) || !combat_.fitness().can_fight(pawn)) {
            tempers_.erase(pawn);
        } else if (tempers_.find(pawn) == nullptr || combat_.is_fighting(pawn)) {
            tempers_[pawn] = Temper::on_edge;
        } else {
            const bool smashes = world_.dice(pawn, 2).chance(smashes_);
            tempers_[pawn] = smashes ? Temper::smashing : Temper::wandering;
            fits_->start(pawn);
            world_.work().abort(pawn, "it broke down");
            world_.work().rouse(pawn);
            const std::string causes = moods_.causes(pawn);
            world_.announce("breakdown",
                            concat(things_.describe(pawn), smashes ? " is smashing things" : " has wandered off",
                                   causes.empty() ? "" : ": ", causes),
                            pawn);
        }
    }

    void recover(ThingId pawn) {
        tempers_.erase(pawn);
        relief_.give(pawn);
        const Job* job = world_.work().is_controlled(pawn) ? nullptr : world_.work().job(pawn);
        const ThingId target = job != nullptr ? job->steps.back().thing : ThingId{};
        if (job != nullptr && (world_.work().is_doing(pawn, wandering_.action()) ||
                               (things_.alive(target) && buildings_.contains(target)))) {
            world_.work().abort(pawn, "it came to its senses");
        }
    }

    std::optional<Job> plan(ThingId pawn) const {
        if (!fits_->running(pawn)) {
            return std::nullopt;
        }
        const auto is_own = [&](ThingId building) { return may_use(things_.owner(pawn), things_.owner(building)); };
        const Temper* temper = tempers_.find(pawn);
        if (const ThingId building = temper != nullptr && *temper == Temper::smashing
                                         ? nearest_reachable(world_, pawn, buildings_, smashing_range, is_own)
                                         : ThingId{}) {
            return Job{.steps = {combat_.attack(pawn, building)}};
        }
        Random dice = world_.dice(pawn, 3);
        return wandering_.plan(pawn, things_.cell(pawn), wandering_range, dice, lingering_ticks)
            .value_or(wandering_.plan(things_.cell(pawn), lingering_ticks));
    }

    World& world_;
    Things& things_;
    const Moods& moods_;
    const Combat& combat_;
    Pool<Temper>& tempers_;
    Thought relief_;
    Roaming wandering_;
    KindSet buildings_;
    int smashes_ = 0;
    Timer* reviews_ = nullptr;
    Timer* fits_ = nullptr;
};

} // namespace

void install_breakdowns(Setup& setup, const Moods& moods) {
    setup.part<Breakdowns>(setup, moods);
}

} // namespace croft
