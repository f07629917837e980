#include <croft/rules/skills.hpp>

namespace croft {

Skills::Skills(Setup& setup) : work_(setup.world().work()), practice_(setup.component<Practice>("practice")) {
    World& world = setup.world();
    practice_.allow_late_snapshots();
    for (const Value& skill : world.content().section("skill").members()) {
        skills_.push_back({skill.allow({"practice", "pace"}).key(), skill.at("practice").number(1, 1'000'000),
                           skill.at("pace").number(0, 100)});
    }
    world.work().add_pace([this](ThingId pawn, const Job& job) {
        for (const Step& step : job.steps) {
            if (const Skill* skill = skill_of(step)) {
                return 100 + skill->pace * level(pawn, *skill);
            }
        }
        return 100;
    });
    const auto note_practice = [this, &world](ThingId pawn, const Step& step) {
        if (const Skill* skill = skill_of(step); skill != nullptr && world.things().kind(pawn).works) {
            train(pawn, *skill, 1);
        }
    };
    world.work().on_step_done(note_practice, Scope::local);
    setup.details([this, &world](ThingId thing, std::vector<Detail>& details) {
        if (world.things().kind(thing).works && !skills_.empty()) {
            Detail& detail = details.emplace_back("skills");
            for (const Skill& skill : skills_) {
                detail.text += concat(detail.text.empty() ? "" : ", ", skill.name, " ", level(thing, skill));
            }
        }
    });
}

const Skills::Skill* Skills::find(std::string_view name) const {
    const auto found = name.empty() ? skills_.end() : std::ranges::find(skills_, name, &Skill::name);
    return found != skills_.end() ? &*found : nullptr;
}

const Skills::Skill* Skills::skill_of(const Step& step) const {
    std::call_once(actions_listed_, [this] {
        for (const Action& action : work_.actions()) {
            by_action_.push_back(find(action.skill));
        }
    });
    const std::size_t action = step.action.index;
    return action < by_action_.size() ? by_action_[action] : find(work_.actions()[action].skill);
}

int Skills::level(ThingId pawn, std::string_view skill) const {
    const Skill* known = find(skill);
    return known != nullptr ? level(pawn, *known) : 0;
}

int Skills::level(ThingId pawn, const Skill& skill) const {
    const Practice* practice = std::as_const(practice_).find(pawn);
    return practice != nullptr ? square_root(practice->steps_of(skill) / skill.practice) : 0;
}

Keys Skills::names() const {
    Keys all;
    std::ranges::transform(skills_, std::back_inserter(all), &Skill::name);
    return all;
}

void Skills::train(ThingId pawn, const Skill& skill, int steps) {
    int& done = practice_[pawn].edit_steps_of(skill);
    done = static_cast<int>(std::min<std::int64_t>(std::int64_t{done} + steps, skill.practice * top_level * top_level));
}

void Skills::train(ThingId pawn, std::string_view skill, int steps) {
    if (const Skill* known = find(skill)) {
        train(pawn, *known, steps);
    }
}

void Skills::raise_to(ThingId pawn, std::string_view skill, int level) {
    if (const Skill* known = find(skill); known != nullptr && level > 0) {
        int& done = practice_[pawn].edit_steps_of(*known);
        level = std::min(level, top_level);
        done = std::max(done, known->practice * level * level);
    }
}

int Skills::Practice::steps_of(const Skill& skill) const {
    const auto found = std::ranges::find(entries, skill.name, &Entry::skill);
    return found != entries.end() ? found->steps : 0;
}

int& Skills::Practice::edit_steps_of(const Skill& skill) {
    auto found = std::ranges::find(entries, skill.name, &Entry::skill);
    if (found == entries.end()) {
        const auto comes_after = [&](const Entry& entry) { return entry.skill > skill.name; };
        found = entries.insert(std::ranges::find_if(entries, comes_after), {skill.name});
    }
    return found->steps;
}

void Skills::Practice::fields(Visitor& visit) {
    const std::size_t count = visit.count(entries.size());
    if (visit.loading()) {
        entries.resize(count);
    }
    for (Entry& entry : entries) {
        visit("key", entry.skill);
        visit("value", entry.steps);
    }
}

} // namespace croft
