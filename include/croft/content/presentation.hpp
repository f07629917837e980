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
        std::optional<Cell> opens_at{}; ///< where the view begins, if that is not with the player's people
    };

    struct Gauge {
        enum class Effect : std::uint8_t { none, size, wilt, decay, flames, ghost, barred };

        std::string reads{}; ///< "{}" stands for the value. Empty if it is no bar
        std::string then{};
        std::optional<int> warn_above{};
        std::optional<int> warn_below{};
        Effect effect = Effect::none;
        bool in_bar = false; ///< of people
        bool hidden = false; ///< from the inspector

        bool is_worrying(double value) const {
            return (warn_above && value > *warn_above) || (warn_below && value < *warn_below);
        }
    };

    struct Mark {
        Picture sign{};
        Picture pattern{};
        std::optional<Colour> ground{};
        std::optional<Colour> fill{};
        std::optional<Colour> edge{};
        int strength = 30;
        std::string withdrawn_by{}; ///< the verb that takes it off a cell
        bool begun = false;         ///< whether it shows that work has begun, which is then not undone
    };

    struct Alert {
        bool alarming = true;
        bool pauses = false;
        std::string many{}; ///< for a line of the chronicle that stands for several
    };

    /// How an `ActiveAlert` is put.
    struct Warning {
        static constexpr int urgent = 70;

        std::string one{};
        std::string many{};
        std::string hint{};
        std::string forecast{}; ///< empty if it is not foretold
        int rank = 50;
        std::string page{}; ///< that a click opens
    };

    struct Tool {
        std::string label{};
        std::string category{};
        Picture icon{};
        std::string undo{};    ///< the verb that takes it back
        std::string overlay{}; ///< shown while it is in hand
    };

    /// An entry of the menu that a right-click opens, by its verb. With no condition, its preview decides.
    struct Choice {
        int place = 0;
        std::string label{};
        bool always = false;
        Keys on{}; ///< marks, or "site"
    };

    /// A column of the table of priorities.
    struct WorkGroup {
        int place = 0;
        Keys works{};
        std::string skill{};
        std::string hint{};
    };

    /// A letter of a schedule.
    struct Hour {
        std::string label{};
        Colour colour = 0;
    };

    /// "{1}" to "{9}" in the pattern stand for any text.
    struct Rewording {
        std::string pattern{};
        std::string wording{};
    };

    struct Pronoun {
        std::string object{};
        std::string possessive{};
        Keys endings{}; ///< of first names; with none, it is for any other name
    };

    /// A note or a burst of noise, whose pitch slides. Times are in seconds.
    struct Tone {
        enum class Wave : std::uint8_t { sine, pluck, reed, noise };

        Wave wave = Wave::sine;
        float start = 0;
        float length = 0;
        float from_hertz = 0;
        float to_hertz = 0;
        float loudness = 0;
    };

    /// It is heard for whichever of its causes are given.
    struct Sound {
        std::vector<Tone> tones{};
        Keys actions{};
        Keys things{};
        Keys events{};
        std::string level{}; ///< it loops while this is above 0
        bool flames = false; ///< it loops at the nearest fire
        bool music = false;  ///< it is a phrase, played now and then
        int every = 600;     ///< milliseconds, for actions and things
    };

    struct Thing {
        Picture sprite{};
        Picture young{};
        bool person = false;
        bool joins = false;
        bool flames = false;
        bool lain_in = false;
        Picture autumn{};
        Picture winter{};
        bool unseen_in_hand = false;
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
        aside,
        line,
        bar,
        darkness,
        downpour,
        whiteness,
        season,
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
        std::string help{};
        std::string rename{};
        std::string set_schedule{};
        std::string keep_to{};
        std::string stamp{}; ///< the verb that plans a building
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
    ByName<Warning> warnings{};
    ByName<Tool> tools{};
    ByName<Choice> choices{};
    ByName<WorkGroup> work_groups{};
    ByName<Hour> hours{};
    ByName<std::string> about{}; ///< what a kind or a recipe is for
    ByName<std::vector<Rewording>> words{};
    ByName<Pronoun> pronouns{};
    ByName<Sound> sounds{};
    ByName<Picture> title_picture{}; ///< layers, drawn in the order of their names
    Keys categories{};
    std::string tool_keys{};
    Keys usual_choices{};
    std::optional<Colour> indoors{};
    std::optional<Colour> barriers{};
    std::vector<Colour> seasons{}; ///< none, or four from spring on, which are mixed into these terrains
    Keys seasonal{};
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
