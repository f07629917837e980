// Getting better at work by doing it. The `needs` rule adds this; a game without that rule can add it itself.
#pragma once

#include <croft/world/setup.hpp>

#include <mutex>

namespace croft {

/// Each step that a colonist does trains the skill that its action names. Levels run from 0 to 20.
class Skills {
public:
    static constexpr int top_level = 20;

    explicit Skills(Setup& setup);

    /// 0 for a skill that content does not have.
    int level(ThingId pawn, std::string_view skill) const;
    Keys names() const;
    /// These two do nothing for such a skill either. A lane may train its own pawn.
    void train(ThingId pawn, std::string_view skill, int steps);
    void raise_to(ThingId pawn, std::string_view skill, int level);

private:
    struct Skill {
        std::string name;
        int practice = 0;
        int pace = 0;
    };

    /// The steps that a pawn has done with each skill, in the order of their names. It is saved as a map is.
    struct Practice {
        struct Entry {
            std::string skill;
            int steps = 0;
        };

        std::vector<Entry> entries;

        int steps_of(const Skill& skill) const;
        int& edit_steps_of(const Skill& skill);
        void fields(Visitor& visit);
    };

    const Skill* find(std::string_view name) const;
    const Skill* skill_of(const Step& step) const;
    int level(ThingId pawn, const Skill& skill) const;

    void train(ThingId pawn, const Skill& skill, int steps);

    const Workforce& work_;
    std::vector<Skill> skills_;
    Pool<Practice>& practice_;
    /// By action. It is filled at the first job, as rules that come after this one add actions too.
    mutable std::vector<const Skill*> by_action_;
    mutable std::once_flag actions_listed_;
};

} // namespace croft
