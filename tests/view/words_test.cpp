#include "watched_colony.hpp"

namespace croft {
namespace {

Presentation presentation_with(std::string_view toml) {
    return or_throw(content_from(builtin_rules(), toml))->presentation();
}

TEST(WordsForPlayers, HaveNamesAndPronounsAndNoCells) {
    const Presentation words = presentation_with("");
    EXPECT_EQ(sentence_for_players(words, "working to rest in the bed at [3, 4]", "Wilin Ashby"),
              "Wilin is asleep in his bed");
    EXPECT_EQ(sentence_for_players(words, "going to chop the tree at [30, 4]", "Rosa"),
              "Rosa is on her way to fell the tree");
    EXPECT_EQ(sentence_for_players(words, "going to store 3 iron_ore", "Max"),
              "Max is on their way to store 3 iron ore");
    EXPECT_EQ(phrase_for_players(words, "1 stick"), "a stick");
    EXPECT_EQ(phrase_for_players(words, "deliver 1 log"), "deliver a log");
    EXPECT_EQ(phrase_for_players(words, "deliver 11 log"), "deliver 11 logs");
    EXPECT_EQ(sentence_for_players(words, "working to feed at [1, 1]"), "It is feeding");
    EXPECT_EQ(
        sentences_for_players(words, "idle: it is not to haul; it is not to haul; its last job ended because x", "Bo"),
        Keys{"Bo is set never to haul"});
}

TEST(WordsForPlayers, CanBeTranslatedInContentAndANameStaysText) {
    const Presentation words = presentation_with(R"([presentation.words]
        people = [["going to {1}", "{name} va {1}"], ["chop {1}", "abattre {1}"], ["the tree", "l'arbre"]])");
    EXPECT_EQ(sentence_for_players(words, "going to chop the tree at [1, 2]", "Zoé"), "Zoé va abattre l'arbre");
    EXPECT_EQ(sentence_for_players(words, "going to chop the tree at [1, 2]", "{1}%s"), "{1}%s va abattre l'arbre");
}

TEST(WordsForPlayers, AWordingThatRepeatsItsBlankIsCutShort) {
    const Presentation words =
        presentation_with(R"(presentation.words.loop = [["a{1}", "{1}{1}{1}{1}{1}{1}{1}{1}{1}"]])");
    EXPECT_LT(sentence_for_players(words, std::string(100'000, 'a')).size(), 10'000U);
}

TEST(WordsForPlayers, NothingThatAVillageSaysHasACellOrAnUnderscore) {
    Scenario village = or_throw(Scenario::open("village", builtin_rules()));
    World& world = village.world();
    const Presentation& words = world.content().presentation();
    for (int look = 0; look < 100; ++look) {
        for (int tick = 0; tick < 251; ++tick) {
            world.step();
        }
        for (const ThingId pawn : world.things().creatures()) {
            const std::string_view name = world.things().name(pawn);
            const std::string said = sentence_for_players(words, world.why(pawn), name);
            EXPECT_EQ(said.find_first_of("[]_{}"), std::string::npos) << said;
            EXPECT_TRUE(said.starts_with(first_name(name))) << said;
        }
    }
}

TEST(WordsForPlayers, EveryBuildingToolAndWorkSaysWhatItIsFor) {
    WatchedColony watched("map.size = [1, 1]");
    const Scene& scene = watched.see();
    const Presentation& presentation = scene.presentation();
    for (const Kind& kind : scene.content().kinds()) {
        EXPECT_TRUE(kind.key("build") == nullptr || presentation.about.contains(kind.name)) << kind.name;
    }
    for (const OrderForm& form : scene.welcome().forms) {
        EXPECT_TRUE(form.hidden || form.sandbox || !declared_for(presentation.tools, form.verb).icon.empty())
            << form.verb;
    }
    for (const std::string& work : scene.welcome().works) {
        const auto has_it = [&](const auto& group) { return std::ranges::contains(group.second.works, work); };
        EXPECT_TRUE(std::ranges::any_of(presentation.work_groups, has_it)) << work;
    }
}

} // namespace
} // namespace croft
