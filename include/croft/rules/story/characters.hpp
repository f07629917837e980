// What makes one person unlike the next: traits, a past, uneven skills, and passions. A scar is a trait that is got
// later.
#pragma once

#include <croft/rules/skills.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {

class Characters {
public:
    explicit Characters(Setup& setup);

    /// What each meeting with them adds to another's regard.
    int charm(ThingId person) const;
    /// How much their surroundings matter to them, as a percentage.
    int fussiness(ThingId person) const;
    /// Gives them a scar that they do not have, if there is one.
    void scar(ThingId person);

private:
    struct Trait {
        std::string text;
        Modifiers modifiers;
        int mood = 0;
        int charm = 0;
        int fussiness = 100;
        Keys shuns;
        Keys excludes;
        bool is_scar = false;
    };
    struct Past {
        std::string text;
        std::map<std::string, int> skills;
        Keys shuns;
        int years = 0;
    };
    struct Character {
        Keys traits;
        Keys passions; ///< skills
        Tick enjoys_until = 0;

        void fields(auto& visit) {
            visit("traits", traits);
            visit("passions", passions);
            visit("enjoys_until", enjoys_until);
        }
    };

    void read(const Content& content);
    void show(Setup& setup);
    void each_trait(ThingId person, const std::function<void(const std::string&, const Trait&)>& use) const;
    /// Empty if none is left that they could have.
    std::string choose_trait(const Character& character, bool scar, Random& dice) const;
    void greet(ThingId person, Lives::Arrival arrival);
    void give_past(ThingId person, Random& dice);
    void set_priorities(ThingId person);
    void shun(ThingId person, const Keys& works);
    void follow_step(ThingId person, const Step& step);

    World& world_;
    Lives& lives_;
    Skills& skills_;
    Pool<Character>& characters_;
    Feeling enjoyment_;
    std::map<std::string, Trait> traits_;
    std::vector<Past> pasts_;
    std::map<std::string, Keys> passions_; ///< the works of each skill
};

} // namespace croft
