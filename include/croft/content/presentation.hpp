// How a game looks and is played in the window: what its `[presentation]` sections declare. docs/presentation.md has
// the format.
//
// None of it touches the simulation. It names kinds, gauges, marks and verbs as text, and a name that a world lacks is
// simply never used, so the same declarations serve any list of rules.
#pragma once

#include <croft/content/shape.hpp>

#include <map>
#include <optional>

namespace croft {

/// The choices on the page that starts a game, and the scenario that they make.
struct NewGame {
    struct Number {
        std::string name{};
        std::string unit{};
        int usual = 0;
        int least = 0;
        int most = 0;
    };
    /// A difficulty or an option.
    struct Choice {
        std::string name{};
        std::string hint{};
        bool usual = false;
    };
    struct Part {
        Value toml{};
        Keys when{};
        Keys unless{};
    };
    struct Answers {
        int seed = 1;
        std::map<std::string, int> numbers{};
        std::string difficulty{};
        std::map<std::string, bool> options{};
    };

    std::vector<Number> numbers{};
    std::vector<Choice> difficulties{};
    std::vector<Choice> options{};
    std::vector<Part> parts{};

    /// Leaves out whatever `needs` a rule that is not among `rules`; null stands for every rule. It throws BadInput.
    static NewGame read(const Value& table, const Keys* rules);
    Answers usual_answers() const;
    /// As a scenario file. It throws BadInput.
    Value scenario(const Answers& answers) const;
};

struct Presentation {
    static constexpr std::string_view section = "presentation";

    template <class T>
    using ByName = std::map<std::string, T, std::less<>>;
    using Picture = std::vector<Shape>;
    using Colour = std::uint32_t; ///< 0xRRGGBB

    struct Game {
        std::string title = "Croft";
        std::string tagline{};
        std::string person = "worker"; ///< what a creature that works is called
        std::string group = "game";    ///< what a player starts
        std::string run{};             ///< the scenarios that these commands take by default
        std::string serve{};
        std::string stored{}; ///< the tally of what is in store
        std::string pause_setting = "Pause for alarms";
        int first_hour = 0;
    };

    struct Gauge {
        enum class Effect : std::uint8_t { none, size, wilt, decay, flames, ghost };

        std::string reads{}; ///< "{}" stands for the value. Empty if it is no bar
        std::string then{};
        std::optional<int> warn_above{};
        std::optional<int> warn_below{};
        Effect effect = Effect::none;
    };

    struct Mark {
        Picture sign{};
        Picture pattern{};
        std::optional<Colour> ground{};
        std::optional<Colour> fill{};
        std::optional<Colour> edge{};
        int strength = 30;
    };

    struct Alert {
        bool alarming = true;
        bool pauses = false;
    };

    struct Thing {
        Picture sprite{};
        Picture young{};
        bool person = false;
        bool joins = false;
        bool flames = false;
        bool lain_in = false;
    };

    struct Action {
        Picture sign{};
        bool lying = false;
    };

    /// Where a condition or a level is shown.
    enum class Place : std::uint8_t {
        developer,
        clock,
        heading,
        text,
        line,
        bar,
        darkness,
        downpour,
        whiteness,
        ending,
    };
    struct Reading {
        Place place = Place::developer;
        std::string title{}; ///< of an ending, as is the text
        std::string text{};
    };

    /// Verbs, each empty if the game has none for it.
    struct Controls {
        std::string walk{};
        std::string let_go{};
        std::string click{};
        std::string right_click{};
        std::string reach{};
        std::string set_priority{};
        std::string to_cell{};
        std::string to_creature{};
        std::string help{};
    };

    /// A list of kinds in the bar of direct control.
    struct Picker {
        std::string kinds_of{};
        std::string order{}; ///< if empty, the kind goes with each click
        int number = 1;
    };

    Game game{};
    Controls controls{};
    ByName<Gauge> gauges{};
    ByName<Mark> marks{};
    ByName<Alert> alerts{};
    ByName<Thing> things{};
    ByName<Thing> things_by_key{};
    ByName<Picture> terrains{};
    ByName<Action> actions{};
    ByName<Reading> conditions{};
    ByName<Reading> levels{};
    ByName<Picker> pickers{};
    std::string tool_keys{};
    Keys usual_choices{};
    std::optional<Colour> indoors{};
    std::optional<Colour> barriers{};
    /// All that was read, with its layers merged.
    Value declared{};

    /// Each layer is the inside of a section. It throws BadInput.
    static Presentation read(std::span<const Value> layers);
    /// None if it declares none that these rules can run.
    std::optional<NewGame> new_game(const Keys& rules) const;
};

/// A declaration by its name, or else the default one.
template <class T>
const T& declared_for(const Presentation::ByName<T>& all, std::string_view name) {
    static const T undeclared{};
    const auto found = all.find(name);
    return found != all.end() ? found->second : undeclared;
}

} // namespace croft
