#include "chatting.hpp"
#include "declared.hpp"
#include "schedules.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/names.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/sense_checks.hpp>

namespace croft {
namespace {

/// Ticks of being awake that a tick of sleep makes up for, beside itself.
constexpr int bed_restores = 3;
constexpr int ground_restores = 2;

class Sleeping {
public:
    Sleeping(Setup& setup, const Need& hunger, std::function<bool(ThingId)> other_need_wakes)
        : world_(setup.world()), weather_(setup.find_state<Weather>()), hunger_(hunger),
          schedules_(setup.part<Schedules>(setup)), other_need_wakes_(std::move(other_need_wakes)),
          tiredness_(setup, "tiredness", [this](ThingId pawn) { rouse_if_free(pawn); }),
          slept_rough_(setup, "slept_on_the_ground"), slept_indoors_(setup, "slept_indoors") {
        Resting& resting = setup.needed<Resting>();
        resting.mend_wounds();
        resting.add_reason({[this](ThingId pawn) { return is_bedtime(pawn); },
                            [this](ThingId pawn, Resting::Posture posture) { return sleep(pawn, posture); },
                            Scope::local});
        Thought::condition(setup, "exhausted", [this](ThingId pawn) { return tiredness_.has_run_out(pawn); });
        setup.alerts([this, &beds = resting.beds(), sleepers = KindSet(world_.things(), "tiredness")](auto& alerts) {
            if (!beds.kinds().empty() && beds.units(world_.faction()) < sleepers.units(world_.faction())) {
                alerts.push_back({.kind = "few_beds", .lacks = beds.kinds().front()});
            }
        });
    }

private:
    /// In the hours of work, only the exhausted lie down.
    bool is_bedtime(ThingId pawn) const {
        const Schedules::Hour hour = schedules_.now(pawn);
        if (hour == Schedules::Hour::sleep) {
            return tiredness_.applies(world_.things().kind_id(pawn));
        }
        return hour == Schedules::Hour::work ? tiredness_.has_run_out(pawn) : tiredness_.wants(pawn);
    }
    /// This is also called for a sleeper, from a lane, where nobody can be roused.
    void rouse_if_free(ThingId pawn) {
        if (world_.work().job(pawn) == nullptr) {
            world_.work().rouse(pawn);
        }
    }
    Resting::Depth sleep(ThingId pawn, Resting::Posture posture) {
        if (!tiredness_.applies(world_.things().kind_id(pawn))) {
            return Resting::Depth::enough;
        }
        const bool in_bed = posture == Resting::Posture::in_bed;
        tiredness_.add(pawn, Resting::round * (1 + (in_bed ? bed_restores : ground_restores)));
        if (!in_bed) {
            slept_rough_.give(pawn);
        } else if (world_.rooms().climate(world_.things().cell(pawn)) == Climate::indoors) {
            slept_indoors_.give(pawn);
        }
        const Resting::Depth asleep = other_need_wakes_(pawn) ? Resting::Depth::light : Resting::Depth::deep;
        const Schedules::Hour hour = schedules_.now(pawn);
        if (hour == Schedules::Hour::work && !tiredness_.wants(pawn)) {
            return Resting::Depth::enough;
        }
        if (tiredness_.lacks(pawn) > 0) {
            return hunger_.has_run_out(pawn) ? Resting::Depth::light : asleep;
        }
        if (hour == Schedules::Hour::sleep && !world_.work().is_controlled(pawn)) {
            return Resting::Depth::light;
        }
        // Lying in until dawn keeps the days in step with the sun.
        const bool lies_in = weather_ != nullptr && weather_->hour() < 6 && !world_.work().is_controlled(pawn);
        return lies_in ? asleep : Resting::Depth::enough;
    }

    World& world_;
    const Weather* weather_;
    const Need& hunger_;
    const Schedules& schedules_;
    std::function<bool(ThingId)> other_need_wakes_;
    Need tiredness_;
    Thought slept_rough_;
    Thought slept_indoors_;
};

void install_needs(Setup& setup) {
    install_names(setup);
    setup.part<Ageing>(setup, true);
    setup.part<Skills>(setup);
    const Need& hunger = setup.state<Eating>("eating", setup).hunger();
    setup.part<Sleeping>(setup, hunger, install_declared_needs(setup));
    install_chatting(setup);
    watch_hunger(setup);
}

} // namespace

Rule needs_rule() {
    return {.name = "needs",
            .needs = {"carrying", "resting"},
            .keys = {.sections = {"skill", "need"},
                     .thing = {"hunger", "tiredness", "loneliness", "food", "life", "hearth"},
                     .mentions = {{.path = "need.*.who", .needs_one = "need.*"}, {"need.*.items"}, {"need.*.at"}}},
            .content = built_in_content("needs"),
            .install = install_needs,
            .version = 2,
            .after = {"weather", "hands", "combat", "moods"},
            .gives_way = {.sections = {"need"}, .verbs = {"schedule"}, .states = {"schedules"}}};
}

} // namespace croft
