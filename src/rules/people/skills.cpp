#include <croft/rules/skills.hpp>

namespace croft {

Skills::Skills(Setup& setup) : practice_(setup.component<std::map<std::string, int, std::less<>>>("practice")) {
    World& world = setup.world();
    practice_.allow_late_snapshots();
    for (const Value& skill : world.content().section("skill").members()) {
        skills_.push_back({skill.allow({"practice", "pace"}).key(), skill.at("practice").number(1, 1'000'000),
                           skill.at("pace").number(0, 100)});
    }
    const auto skill_of = [this, &world](const Step& step) {
        return find(world.work().actions()[step.action.index].skill);
    };
    world.work().add_pace([this, skill_of](ThingId pawn, const Job& job) {
        for (const Step& step : job.steps) {
            if (const Skill* skill = skill_of(step)) {
                return 100 + skill->pace * level(pawn, skill->name);
            }
        }
        return 100;
    });
    world.work().on_step_done([this, skill_of, &world](ThingId pawn, const Step& step) {
        if (const Skill* skill = skill_of(step); skill != nullptr && world.things().kind(pawn).works) {
            int& steps = practice_[pawn][skill->name];
            steps = std::min(steps + 1, skill->practice * top_level * top_level);
        }
    });
    setup.details([this, &world](ThingId thing, std::vector<Detail>& details) {
        if (world.things().kind(thing).works && !skills_.empty()) {
            Detail& detail = details.emplace_back("skills");
            for (const Skill& skill : skills_) {
                detail.text += concat(detail.text.empty() ? "" : ", ", skill.name, " ", level(thing, skill.name));
            }
        }
    });
}

const Skills::Skill* Skills::find(std::string_view name) const {
    const auto found = name.empty() ? skills_.end() : std::ranges::find(skills_, name, &Skill::name);
    return found != skills_.end() ? &*found : nullptr;
}

int Skills::level(ThingId pawn, std::string_view skill) const {
    const auto* steps = practice_.find(pawn);
    const Skill* known = find(skill);
    return steps != nullptr && known != nullptr && steps->contains(skill)
               ? square_root(steps->find(skill)->second / known->practice)
               : 0;
}

} // namespace croft
