#include "connection.hpp"

#include <croft/core/text_file.hpp>
#include <croft/world/archive.hpp>

#include <support/colony.hpp>

#include <filesystem>
#include <ranges>
#include <regex>
#include <set>

namespace croft {
namespace {

Rule rule_declaring(std::string_view toml) {
    return {.name = "looks", .content = std::string(toml)};
}

TEST(Presentation, IsNoPartOfTheHashAndUpgradesNoWorld) {
    const Rules before{basics_rule(), rule_declaring("presentation.game.title = 'One'")};
    const Rules after{basics_rule(), rule_declaring("presentation.game.title = 'Two'")};
    const auto make = [](const Rules& rules, std::string_view toml) {
        return or_throw(
            World::create({.rules = rules, .content = or_throw(content_from(rules, toml)), .layout = {{2, 2}}}));
    };
    const auto world = make(before, "presentation.gauge.air.reads = 'Air {}'");
    EXPECT_EQ(world->hash(), make(after, "")->hash());
    const Unarchived opened = or_throw(unarchive(archive(*world), after));
    EXPECT_FALSE(opened.upgraded);

    ViewSource source(*opened.world);
    ViewConnection connection(source);
    connection.update(Viewer::Depth::totals);
    EXPECT_EQ(connection.scene.presentation().game.title, "Two");
    EXPECT_EQ(connection.scene.presentation().gauges.at("air").reads, "Air {}");
}

TEST(Presentation, LeavesARulesOwnSectionOfThatNameAlone) {
    Rules rules = builtin_rules();
    rules.push_back({.name = "stage", .keys = {.sections = {"presentation"}}, .content = "presentation.slides = 3"});
    const auto content = or_throw(content_from(rules, "presentation.speaker = 'Ann'"));
    EXPECT_EQ(content->section("presentation").members().size(), 2U);
    EXPECT_EQ(content->presentation().controls.walk, "move");
    EXPECT_NE(content->hash(), or_throw(content_from(rules, ""))->hash());
}

TEST(Presentation, FaultsAreNamedWithTheirLine) {
    EXPECT_TRUE(mentions(fault_in("map.size = [1, 1]\npresentation.guage.air = {}"), ":2: unknown key \"guage\""));
    EXPECT_TRUE(mentions(fault_in("map.size = [1, 1]\npresentation.gauge.air.effect = 'flame'"), "\"flames\""));
    EXPECT_TRUE(mentions(fault_in("map.size = [1, 1]\npresentation.mark.x.fill = 'red'"), "#rrggbb"));
}

TEST(Presentation, ANewGameWorksOutItsSumsAndChoosesItsParts) {
    const auto game_with = [](std::string_view sum) {
        return NewGame::read(or_throw(Value::parse(concat(R"(numbers = [{ name = "N", usual = 7, least = 1, most = 9 }]
            difficulties = [{ name = "easy" }, { name = "hard", usual = true }]
            parts = [{ toml = "ticks = ${)",
                                                          sum, R"(}" }, { when = "easy", toml = "ticks = 0" }])"),
                                                   "game")),
                             nullptr);
    };
    const NewGame game = game_with("20 - n / 2 * 3 - 1");
    NewGame::Answers answers = game.usual_answers();
    EXPECT_EQ(game.scenario(answers).at("ticks").number(0, 99), 10);
    for (const char* wrong : {"m", "n / 0", "", "2000000000 * 2000000000 * 9"}) {
        EXPECT_THROW(game_with(wrong).scenario(answers), BadInput) << wrong;
    }
    answers.difficulty = "easy";
    EXPECT_EQ(game.scenario(answers).at("ticks").number(0, 99), 0);
}

std::set<std::string> built_in_names() {
    const Rules rules = builtin_rules();
    Colony colony("map.size = [1, 1]\ngoal.1.text = 'Any'");
    const World& world = colony.world();
    const Content& content = world.content();
    std::set<std::string> names;
    for (const Keys& some :
         {content.numbering().kinds, content.numbering().terrains, content.numbering().factions, content.keys().thing,
          content.keys().sections, world.verbs(), world.mark_names(), world.work().work_names()}) {
        names.insert_range(some);
    }
    names.insert_range(rules | std::views::transform(&Rule::name));
    names.insert_range(world.work().actions() | std::views::transform(&Action::name));
    names.insert_range(built_in_scenarios() |
                       std::views::transform([](const auto& each) { return std::string(each.name); }));
    names.insert_range(world.conditions() | std::views::keys);
    names.insert_range(world.levels() | std::views::keys);
    names.insert_range(world.tallies() | std::views::keys);
    names.insert_range(content.presentation().gauges | std::views::keys);
    names.insert_range(content.presentation().alerts | std::views::keys);
    names.insert("who");
    return names;
}

/// A text that is a built-in name, alone or after one word, is taken for a use of it. In a sentence, only the names
/// that are not everyday English are.
TEST(FrontEnds, NameNothingOfTheBuiltInGame) {
    const std::set<std::string> names = built_in_names();
    // The host's, the commands' and the engine's own words, which the game happens to share.
    const std::set<std::pair<std::string, std::string>> allowed{
        {"messages.hpp", "chat"},      {"messages.hpp", "people"},    {"hud.cpp", "people"},
        {"key_map.cpp", "people"},     {"toolbar.cpp", "sandbox"},    {"roster_orders.cpp", "who"},
        {"starts.cpp", "spawn"},       {"diff_command.cpp", "seeds"}, {"wire.hpp", "release"},
        {"overlays.cpp", "neighbours"}};
    const std::regex quoted(R"re("((?:[^"\\\n]|\\.)*)")re");
    const std::regex medieval(
        R"(\b(colonists?|colony|raid(er)?s?|stockpiles?|peasant|village|meal|wheat|tiny_colony)\b)");
    int files = 0;
    for (const char* folder : {"src/view", "src/net", "src/ui", "src/cli", "game", "include/croft/view",
                               "include/croft/net", "include/croft/ui", "include/croft/cli"}) {
        for (const auto& file : std::filesystem::directory_iterator(concat(CROFT_SOURCE_DIR, "/", folder))) {
            const std::string text = or_throw(read_text(file.path().string()));
            const std::string file_name = file.path().filename().string();
            ++files;
            for (std::sregex_iterator match(text.begin(), text.end(), quoted), end; match != end; ++match) {
                const std::string words = (*match)[1];
                const std::string name =
                    std::ranges::count(words, ' ') == 1 ? words.substr(words.find(' ') + 1) : words;
                EXPECT_TRUE(name == "counts" || !names.contains(name) || allowed.contains({file_name, name}))
                    << file_name << ": " << words;
                const std::string lower = folded(words);
                EXPECT_FALSE(std::regex_search(lower, medieval)) << file_name << ": " << words;
            }
        }
    }
    EXPECT_GT(files, 50);
    EXPECT_TRUE(names.contains("stockpile") && names.contains("hunger") && names.contains("rain"));
}

} // namespace
} // namespace croft
