// Shooting, and the skill of fighting. A shot may miss: by its length, the dark, and the target's cover.
#include "traps.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/skills.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/sight.hpp>
#include <croft/rules/weather.hpp>

namespace croft {
namespace {

constexpr const char* fighting_skill = "fighting";

class Archery {
public:
    explicit Archery(Setup& setup)
        : world_(setup.world()), things_(world_.things()), weather_(setup.find_state<Weather>()),
          skills_(setup.find_state<Skills>()), sight_(world_),
          ranges_(things_.content().read_each<int>(
              "shoots", [](const Value& cells, const Kind&) { return cells.number(2, 30); })) {
        const Value& keys =
            world_.content()
                .section("shooting")
                .allow({"every", "hits", "less_each_cell", "each_level", "at_night", "at_close_quarters"});
        hits_ = keys.at("hits").number(0, 100);
        less_each_cell_ = keys.at("less_each_cell").number(0, 100);
        each_level_ = keys.at("each_level").number(0, 100);
        at_night_ = keys.at("at_night").number(0, 100);
        at_close_quarters_ = keys.at("at_close_quarters").number(1, 100);
        Combat& combat = setup.needed<Combat>();
        combat.allow_shooting({.ticks_per_shot = keys.at("every").number(1, max_ticks),
                               .range = [this](ThingId shooter) { return by_light(full_range(shooter)); },
                               .is_in_sight = [this](Cell from, Cell to) { return sight_.is_clear(from, to); }});
        combat.on_blow([this](Blow& blow) { adjust(blow); });
    }

private:
    int by_light(int by_day) const {
        return weather_ == nullptr || weather_->daylight() ? by_day : by_day * at_night_ / 100;
    }

    int full_range(ThingId shooter) const {
        int range = ranges_[things_.kind_id(shooter).index].value_or(0);
        for (const ThingId item : things_.held_by(shooter)) {
            if (things_.is_worn(item)) {
                range = std::max(range, ranges_[things_.kind_id(item).index].value_or(0));
            }
        }
        return range;
    }

    int chance_to_hit(const Blow& shot, int level) const {
        const Cell from = things_.cell(shot.striker);
        const Cell to = things_.cell(shot.target);
        const int in_the_open =
            std::clamp(hits_ - less_each_cell_ * steps_between(from, to) + each_level_ * level, 5, 100);
        return by_light(in_the_open) * (100 - sight_.cover(from, to)) / 100;
    }

    void adjust(Blow& blow) {
        int level = 0;
        if (skills_ != nullptr && things_.kind(blow.striker).works &&
            things_.kind(blow.target).form == Form::creature) {
            level = skills_->level(blow.striker, fighting_skill);
            skills_->train(blow.striker, fighting_skill, 1);
        }
        if (blow.is_shot) {
            if (!world_.dice(blow.striker, 29).chance(chance_to_hit(blow, level))) {
                blow.harm = 0;
            }
            return;
        }
        const int percent =
            (100 + each_level_ * level) * (full_range(blow.striker) > 0 ? at_close_quarters_ : 100) / 100;
        blow.harm = static_cast<int>(std::clamp<std::int64_t>(std::int64_t{blow.harm} * percent / 100, 1, max_ticks));
    }

    const World& world_;
    const Things& things_;
    const Weather* weather_;
    Skills* skills_;
    Sight sight_;
    std::vector<std::optional<int>> ranges_;
    int hits_ = 0;
    int less_each_cell_ = 0;
    int each_level_ = 0;
    int at_night_ = 0;
    int at_close_quarters_ = 0;
};

} // namespace

Rule defences_rule() {
    const auto install = [](Setup& setup) {
        setup.part<Archery>(setup);
        install_traps(setup);
    };
    return {.name = "defences",
            .needs = {"combat"},
            .keys = {.sections = {"shooting"}, .thing = {"shoots", "cover", "trap"}},
            .content = built_in_content("defences"),
            .install = install,
            .after = {"weather", "needs"},
            .option = story_option};
}

} // namespace croft
