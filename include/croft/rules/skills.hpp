// Getting better at work by doing it. The `needs` rule adds this; a game without that rule can add it itself.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// Each step that a colonist does trains the skill that its action names. Levels run from 0 to 20.
class Skills {
public:
    static constexpr int top_level = 20;

    explicit Skills(Setup& setup);

    /// 0 for a skill that content does not have.
    int level(ThingId pawn, std::string_view skill) const;

private:
    struct Skill {
        std::string name;
        int practice = 0;
        int pace = 0;
    };

    const Skill* find(std::string_view name) const;

    std::vector<Skill> skills_;
    Pool<std::map<std::string, int, std::less<>>>& practice_; ///< steps done
};

} // namespace croft
