// What the story's rules share about a person: their stage of life, what helps or hinders them, what they remember,
// and what has happened to them.
//
// A person's modifiers are worked out when a rule says that they may have changed, and kept, so a job only looks them
// up. Nothing runs on every tick: each person has a round every few hours.
#pragma once

#include <croft/rules/creatures.hpp>
#include <croft/rules/fitness.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

/// The first five are percentages, which multiply. The rest add up.
struct Modifiers {
    int pace = 100;
    int walk = 100;
    int size = 100;
    int harm = 100; ///< of their blows
    int hurt = 100; ///< by blows
    int warmth = 0; ///< degrees
    int carries = 0;

    /// The table may have the keys `others` too. It throws BadInput.
    static Modifiers read(const Value& table, Keys others = {});
    void include(const Modifiers& more);
    void fields(Visitor& visit);
};

/// A `[thought.NAME]` that is remembered for a time. One that content has removed is worth nothing.
struct Feeling {
    std::string name{};
    int points = 0;
    int lasts = 0;
    int stacks = 1; ///< how many count at once, each about something else

    /// It throws BadInput.
    static Feeling named(const Content& content, const std::string& name);
};

class Lives {
public:
    /// The mean ticks between a person's rounds.
    static constexpr int round = 3000;

    enum class Stage : std::uint8_t { infant, child, adult, old };
    enum class Arrival : std::uint8_t { came, born, here_before_the_story };

    explicit Lives(Setup& setup);

    /// `greet` is called for each new person, once they have a name; and for everyone in a world that has just got
    /// the calling rule.
    void on_arrival(Setup& setup, const std::function<void(ThingId, Arrival)>& greet);
    void on_round(std::function<void(ThingId)> visit) { rounds_.push_back(std::move(visit)); }
    /// The caller has a person reviewed whenever what it would include changes.
    void add_modifiers(std::function<void(ThingId, Modifiers&)> include) { sources_.push_back(std::move(include)); }

    const KindSet& people() const { return people_; }
    /// Any creature that is no person has the plain ones, and is an adult.
    Modifiers modifiers(ThingId creature) const;
    Stage stage(ThingId creature) const;
    /// 0 for a kind that does not age.
    int years(ThingId person) const;
    std::string first_name(ThingId person) const;
    bool remembers(ThingId person, const Feeling& feeling) const;

    void review(ThingId person);
    /// For one who has just come, and is older than most who do.
    void add_years(ThingId person, int years);
    /// It reads as the feeling's name and then `about`: "grieves for Ann".
    void remember(ThingId person, const Feeling& feeling, const std::string& about = "");
    /// The same, in other words.
    void remember_as(ThingId person, const Feeling& feeling, const std::string& words);
    /// Adds a line to their own history, such as "fell in a fight".
    void note(ThingId person, const std::string& what);
    /// The same, and announces it after their name.
    void tell(const std::string& event, ThingId person, const std::string& what);

private:
    struct Memory {
        std::string feeling;
        std::string words;
        int points = 0;
        Tick until = 0;

        void fields(auto& visit) {
            visit("feeling", feeling);
            visit("words", words);
            visit("points", points);
            visit("until", until);
        }
    };
    struct Life {
        Modifiers modifiers;
        Stage stage = Stage::adult;
        std::vector<Memory> memories;
        std::vector<std::pair<Tick, std::string>> history;

        void fields(auto& visit) {
            visit("modifiers", modifiers);
            visit("stage", stage);
            visit("memories", memories);
            visit("history", history);
        }
    };

    void read_stages();
    void show(Setup& setup);
    Stage stage_by_age(ThingId person) const;
    void go_round(ThingId person);

    World& world_;
    Things& things_;
    Ageing& ageing_;
    KindSet people_;
    Pool<Life>& lives_;
    Timer* timer_ = nullptr;
    std::array<int, 4> stage_begins_{}; ///< in years
    std::array<Modifiers, 4> of_stage_{};
    std::vector<std::function<void(ThingId)>> rounds_;
    std::vector<std::function<void(ThingId, Modifiers&)>> sources_;
};

/// A name from content as it is read: "hard_winter" is "hard winter".
std::string spaced(std::string name);
/// "a raider", "an archer".
std::string with_article(std::string_view noun);
/// "a, b, c".
std::string listed(std::span<const std::string> parts);
// What is under a key, which may be left out or `false`.
std::span<const Value> members_under(const Value& table, std::string_view key);
Keys names_under(const Value& table, std::string_view key);

} // namespace croft
