// A colonist's mood is a base plus the points of its thoughts, from 0 to 100. It is worked out when it is asked for.
// One that is miserable at two reviews running breaks down: it wanders off or smashes things, and then recovers.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// A cause of mood, whose points are in content: `[thought.NAME]`. Where `moods` is left out, it does nothing.
class Thought {
public:
    /// One that colonists have while `holds` is true of them.
    static void condition(Setup& setup, const std::string& name, std::function<bool(ThingId)> holds);
    /// The same, with points of its own and no entry in content.
    static void condition(Setup& setup, const std::string& name, int points, std::function<bool(ThingId)> holds);
    using Note = std::function<void(std::string_view thought, int points)>;
    /// For thoughts whose words or points differ from one colonist to the next: `list` notes each that one has now.
    static void several(Setup& setup, std::function<void(ThingId, const Note&)> list);
    /// One that is given, and then remembered for as long as it `lasts`.
    Thought(Setup& setup, const std::string& name);

    void give(ThingId pawn) const;

private:
    Timer* memory_ = nullptr;
    const Things& things_;
};

class Moods {
public:
    struct Cause {
        std::string name{};
        int points = 0;
        std::function<bool(ThingId)> holds{};
    };

    explicit Moods(Setup& setup);

    int mood(ThingId pawn) const;
    bool is_miserable(ThingId pawn) const { return mood(pawn) < miserable_; }
    /// Such as "hungry -10, had a chat +5".
    std::string causes(ThingId pawn) const;

private:
    friend class Thought;
    void each_thought(ThingId pawn, const Thought::Note& note) const;
    const Value& add_cause(const std::string& name, std::function<bool(ThingId)> holds);

    const Content& content_;
    int base_ = 0;
    int miserable_ = 0;
    std::vector<Cause> causes_;
    std::vector<std::function<void(ThingId, const Thought::Note&)>> lists_;
};

Rule moods_rule();

} // namespace croft
