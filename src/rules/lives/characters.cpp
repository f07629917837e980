#include <croft/core/text.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/characters.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr int least_traits = 2;
constexpr int most_traits = 3;
constexpr int most_passions = 2;
/// The highest level that an adult has of a skill by chance, and what a passion adds.
constexpr int most_talent = 3;
constexpr int talent_of_passion = 2;
/// No passion puts its work before what is urgent.
constexpr int soonest_passion = 2;

} // namespace

Characters::Characters(Setup& setup)
    : world_(setup.world()), lives_(setup.needed<Lives>()), skills_(setup.needed<Skills>()),
      characters_(setup.component<Character>("characters")),
      enjoyment_(Feeling::named(world_.content(), "did_what_they_love")) {
    read(world_.content());
    lives_.on_arrival(setup, [this](ThingId person, Lives::Arrival arrival) { greet(person, arrival); });
    lives_.add_modifiers([this](ThingId person, Modifiers& all) {
        each_trait(person, [&](const std::string&, const Trait& trait) { all.include(trait.modifiers); });
    });
    world_.work().on_step_done([this](ThingId person, const Step& step) { follow_step(person, step); }, Scope::local);
    show(setup);
}

void Characters::read(const Content& content) {
    for (const Value& keys : content.section("trait").members()) {
        traits_[keys.key()] = {
            .text = printable(keys.at("text").text()),
            .modifiers = Modifiers::read(keys, {"text", "mood", "charm", "fussiness", "shuns", "excludes", "scar"}),
            .mood = keys.number_or("mood", 0, -100, 100),
            .charm = keys.number_or("charm", 0, -100, 100),
            .fussiness = keys.number_or("fussiness", 100, 0, 400),
            .shuns = names_under(keys, "shuns"),
            .excludes = names_under(keys, "excludes"),
            .is_scar = keys.flag("scar")};
    }
    for (const Value& keys : content.section("past").members()) {
        Past past{.text = printable(keys.allow({"text", "skills", "shuns", "years"}).at("text").text()),
                  .shuns = names_under(keys, "shuns"),
                  .years = keys.number_or("years", 0, 0, 1000)};
        if (const Value* skills = keys.find("skills")) {
            for (const Value& skill : skills->allow(skills_.names()).members()) {
                past.skills[skill.key()] = skill.number(0, Skills::top_level);
            }
        }
        pasts_.push_back(std::move(past));
    }
    for (const Value& keys : content.section("passion").members()) {
        if (content.section("skill").find(keys.allow({"works"}).key()) != nullptr) {
            passions_[keys.key()] = names_under(keys, "works");
        }
    }
}

void Characters::show(Setup& setup) {
    Thought::several(setup, [this](ThingId person, const Thought::Note& note) {
        each_trait(person, [&](const std::string& name, const Trait& trait) {
            if (trait.mood != 0) {
                note(spaced(name), trait.mood);
            }
        });
        const Character* character = std::as_const(characters_).find(person);
        if (character != nullptr && character->enjoys_until > world_.tick()) {
            note("enjoyed the work", enjoyment_.points);
        }
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        Keys traits;
        each_trait(thing, [&](const std::string& name, const Trait& trait) {
            traits.push_back(concat(name, " (", trait.text, ")"));
        });
        if (!traits.empty()) {
            details.push_back({.name = "traits", .text = listed(traits)});
        }
        if (const Character* character = std::as_const(characters_).find(thing);
            character != nullptr && !character->passions.empty()) {
            details.push_back({.name = "passions", .text = listed(character->passions)});
        }
    });
}

void Characters::each_trait(ThingId person, const std::function<void(const std::string&, const Trait&)>& use) const {
    const Character* character = std::as_const(characters_).find(person);
    if (character == nullptr) {
        return;
    }
    for (const std::string& name : character->traits) {
        if (const auto trait = traits_.find(name); trait != traits_.end()) {
            use(name, trait->second);
        }
    }
}

int Characters::charm(ThingId person) const {
    int total = 0;
    each_trait(person, [&](const std::string&, const Trait& trait) { total += trait.charm; });
    return total;
}

int Characters::fussiness(ThingId person) const {
    int percent = 100;
    each_trait(person, [&](const std::string&, const Trait& trait) {
        percent = std::min(percent * trait.fussiness / 100, 400);
    });
    return percent;
}

std::string Characters::choose_trait(const Character& character, bool scar, Random& dice) const {
    std::vector<const std::string*> open;
    for (const auto& [name, trait] : traits_) {
        const auto clashes = [&](const std::string& own) {
            return own == name || std::ranges::contains(trait.excludes, own) ||
                   (traits_.contains(own) && std::ranges::contains(traits_.at(own).excludes, name));
        };
        if (trait.is_scar == scar && std::ranges::none_of(character.traits, clashes)) {
            open.push_back(&name);
        }
    }
    return open.empty() ? "" : *open[dice.below(static_cast<int>(open.size()))];
}

void Characters::greet(ThingId person, Lives::Arrival arrival) {
    Random dice = world_.dice(person, 20);
    Character& character = characters_[person];
    for (int left = dice.between(least_traits, most_traits); left > 0; --left) {
        if (std::string trait = choose_trait(character, false, dice); !trait.empty()) {
            character.traits.push_back(std::move(trait));
        }
    }
    for (int left = most_passions; left > 0 && !passions_.empty(); --left) {
        const std::string& skill = std::next(passions_.begin(), dice.below(static_cast<int>(passions_.size())))->first;
        if (!std::ranges::contains(character.passions, skill)) {
            character.passions.push_back(skill);
        }
    }
    // Those who were here keep the skills and the priorities that they have.
    if (arrival == Lives::Arrival::came) {
        for (const std::string& skill : skills_.names()) {
            const int passion = std::ranges::contains(character.passions, skill) ? talent_of_passion : 0;
            skills_.raise_to(person, skill, dice.between(0, most_talent) + passion);
        }
    }
    if (arrival != Lives::Arrival::here_before_the_story) {
        set_priorities(person);
    }
    if (arrival == Lives::Arrival::came && !pasts_.empty()) {
        give_past(person, dice);
    }
    lives_.review(person);
}

void Characters::give_past(ThingId person, Random& dice) {
    const Past& past = pasts_[dice.below(static_cast<int>(pasts_.size()))];
    for (const auto& [skill, level] : past.skills) {
        skills_.raise_to(person, skill, level);
    }
    lives_.add_years(person, past.years);
    shun(person, past.shuns);
    lives_.note(person, "came here. " + past.text);
}

void Characters::set_priorities(ThingId person) {
    Workforce& work = world_.work();
    for (const std::string& skill : characters_[person].passions) {
        for (const std::string& name : passions_.at(skill)) {
            if (const WorkId loved = work.work_named(name); work.priority(person, loved) > soonest_passion) {
                work.set_priority(person, loved, work.priority(person, loved) - 1);
            }
        }
    }
    each_trait(person, [&](const std::string&, const Trait& trait) { shun(person, trait.shuns); });
}

/// It comes last and not never, so that a colony of one still gets everything done.
void Characters::shun(ThingId person, const Keys& works) {
    Workforce& work = world_.work();
    for (const std::string& name : works) {
        if (const WorkId shunned = work.work_named(name); work.priority(person, shunned) > 0) {
            work.set_priority(person, shunned, Workforce::last_priority);
        }
    }
}

/// Work at a passion teaches twice as much.
void Characters::follow_step(ThingId person, const Step& step) {
    const std::string& skill = world_.work().actions()[step.action.index].skill;
    Character* character = skill.empty() ? nullptr : characters_.find(person);
    if (character != nullptr && std::ranges::contains(character->passions, skill)) {
        skills_.train(person, skill, 1);
        character->enjoys_until = world_.tick() + enjoyment_.lasts;
    }
}

void Characters::scar(ThingId person) {
    Random dice = world_.dice(person, 21);
    Character& character = characters_[person];
    if (const std::string trait = choose_trait(character, true, dice); !trait.empty()) {
        character.traits.push_back(trait);
        lives_.review(person);
        lives_.tell("scar", person, "is left " + spaced(trait));
    }
}

Rule characters_rule() {
    return {.name = "characters",
            .needs = {"lives", "needs"},
            .keys = {.sections = {"trait", "past", "passion"}, .mentions = {{"past.*.skills", "skill"}}},
            .install = [](Setup& setup) { setup.part<Characters>(setup); },
            .after = {"moods"},
            .option = story_option};
}

} // namespace croft
