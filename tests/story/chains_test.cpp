// From the content alone: every kind can be come by in a new colony, is good for something, and has a picture.
#include "story.hpp"

#include <croft/rules/story/lives.hpp>
#include <croft/ui/atlas.hpp>

#include <set>

namespace croft {
namespace {

using Names = std::set<std::string>;

Names keys_of(const Value* table, std::string_view key = "") {
    Names names;
    if (table != nullptr) {
        for (const Value& member : key.empty() ? table->members() : members_under(*table, key)) {
            names.insert(member.key());
        }
    }
    return names;
}

/// What a colony has come by, worked out until nothing more can be added.
class Progression {
public:
    /// It takes nothing from caravans or incidents but living creatures.
    explicit Progression(const World& world) : content_(world.content()) {
        const Tally counts = world.tallies().at("counts");
        for (const auto& [kind, units] : counts) {
            kinds.insert(kind);
        }
        world.size().area().each([&](Cell cell) { add(content_[world.map().terrain(cell)].drops); });
        for (std::size_t known = 0; known != kinds.size() + crafts.size() + ages.size();) {
            known = kinds.size() + crafts.size() + ages.size();
            follow_kinds();
            follow_recipes();
            follow_outsiders();
            follow_crafts();
        }
    }

    Names kinds;
    Names recipes;
    Names crafts;
    Names ages{"croft"};

private:
    void add(std::span<const Amount> amounts) {
        for (const Amount amount : amounts) {
            kinds.insert(content_[amount.kind].name);
        }
    }
    bool has(const Names& names) const { return std::ranges::includes(kinds, names); }
    bool is_unlocked(const std::string& name, std::string_view list) const {
        return std::ranges::none_of(content_.section("craft").members(), [&](const Value& craft) {
            return std::ranges::contains(names_under(craft, list), name) && !crafts.contains(craft.key());
        });
    }

    void follow_kinds() {
        for (const Kind& kind : content_.kinds()) {
            const bool is_built = kind.key("build") != nullptr && has(keys_of(kind.key("build"), "items"));
            if ((is_built || !keys_of(kind.key("grow"), "yields").empty()) && is_unlocked(kind.name, "builds")) {
                kinds.insert(kind.name);
            }
            if (!kinds.contains(kind.name)) {
                continue;
            }
            add(kind.drops);
            kinds.merge(keys_of(kind.key("remains")));
            for (const auto& [key, list] : {std::pair{"grow", "yields"},
                                            {"bears", "items"},
                                            {"rot", "into"},
                                            {"cook", "into"},
                                            {"butcher", "into"},
                                            {"tame", "gives"}}) {
                kinds.merge(keys_of(kind.key(key), list));
            }
            if (kind.key("inter") != nullptr) {
                kinds.insert(kind.key("inter")->at("in").name());
            }
        }
    }

    void follow_recipes() {
        for (const Value& recipe : content_.section("recipe").members()) {
            const auto can_work = [&](const std::string& workshop) {
                const Names fuels = keys_of(content_[content_.find(workshop)].key("fuel"), "items");
                return kinds.contains(workshop) && (fuels.empty() || std::ranges::any_of(fuels, [&](const auto& fuel) {
                                                        return kinds.contains(fuel);
                                                    }));
            };
            if (std::ranges::any_of(names_under(recipe, "at"), can_work) && has(keys_of(&recipe, "items")) &&
                is_unlocked(recipe.key(), "recipes")) {
                recipes.insert(recipe.key());
                kinds.merge(keys_of(&recipe, "makes"));
            }
        }
    }

    void follow_outsiders() {
        Names offered{"trader"};
        for (const Value& neighbour : content_.section("neighbour").members()) {
            offered.merge(keys_of(&neighbour, "sells"));
        }
        for (const Value& incident : content_.section("incident").members()) {
            offered.merge(keys_of(&incident, "force"));
            for (const Value& choice : members_under(incident, "choices")) {
                offered.merge(keys_of(&choice, "force"));
            }
        }
        for (const std::string& name : offered) {
            if (content_[content_.find(name)].form == Form::creature) {
                kinds.insert(name);
            }
        }
    }

    void follow_crafts() {
        for (const Value& craft : content_.section("craft").members()) {
            const auto is_known = [&](const std::string& name) { return crafts.contains(name); };
            if (kinds.contains("tally_post") && ages.contains(craft.at("age").name()) &&
                std::ranges::all_of(names_under(craft, "after"), is_known)) {
                crafts.insert(craft.key());
            }
        }
        const Keys in_order{"croft", "hamlet", "village", "town", "city", "the end"};
        for (std::size_t age = 0; age + 1 < in_order.size() && ages.contains(in_order[age]); ++age) {
            const auto can_be_met = [&](const Value& goal) {
                // Coin is earned from caravans, which is no chain.
                Names counted = keys_of(&goal, "counts");
                counted.erase("coin");
                return has(counted) && std::ssize(crafts) >= goal.number_or("crafts", 0, 0, 1000);
            };
            if (std::ranges::all_of(content_.section("age").at(in_order[age]).at("goals").members(), can_be_met)) {
                ages.insert(in_order[age + 1]);
            }
        }
    }

    const Content& content_;
};

class TheChains : public testing::Test {
protected:
    Scenario homestead = or_throw(Scenario::open("homestead", builtin_rules()));
    const World& world = homestead.world();
    const Content& content = world.content();
};

TEST_F(TheChains, LeadToEveryKindRecipeCraftAndAgeWithNothingBoughtButAnimals) {
    const Progression reached(world);
    for (const Kind& kind : content.kinds()) {
        EXPECT_TRUE(kind.form == Form::site || reached.kinds.contains(kind.name)) << kind.name;
    }
    EXPECT_EQ(reached.recipes, keys_of(&content.section("recipe")));
    EXPECT_EQ(reached.crafts, keys_of(&content.section("craft")));
    EXPECT_TRUE(reached.ages.contains("the end"));
    EXPECT_GE(content.kinds().size(), 120U);
}

TEST_F(TheChains, GiveEveryKindAUse) {
    Names used{content.section("trade").at("coin").name(), content.section("herds").at("fodder").name(),
               content.section("trade").at("trader").name()};
    for (const Value& recipe : content.section("recipe").members()) {
        used.merge(keys_of(&recipe, "items"));
        used.insert_range(names_under(recipe, "at"));
    }
    for (const Kind& kind : content.kinds()) {
        used.merge(keys_of(kind.key("build"), "items"));
    }
    const Keys uses{"food",   "weapon",  "tool",   "garment", "coat",  "armour",     "cart",
                    "remedy", "comfort", "bed",    "well",    "study", "warms",      "cover",
                    "trap",   "watch",   "market", "pen",     "tame",  "graveyard",  "grow",
                    "gather", "butcher", "raids",  "works",   "store", "fire_watch", "great_work"};
    // These are what is left when something has gone wrong, and are to be got rid of.
    const Names refuse{"ash", "rot", "corpse", "body"};
    for (const Kind& kind : content.kinds()) {
        const bool does_something =
            std::ranges::any_of(uses, [&](const std::string& key) { return kind.key(key) != nullptr; });
        const bool is_game = kind.key("animal") != nullptr && !kind.drops.empty();
        const bool is_handsome = kind.key("beauty") != nullptr && kind.key("beauty")->number(-1000, 1000) > 0;
        const bool changes_the_ground = kind.cover.barrier != Barrier::none || kind.cover.extra_cost < 0;
        EXPECT_TRUE(used.contains(kind.name) || does_something || is_game || is_handsome || changes_the_ground ||
                    kind.form == Form::site || refuse.contains(kind.name))
            << kind.name;
    }
}

TEST_F(TheChains, GiveEveryKindAPictureOfItsOwnAndEveryNewOneAPurpose) {
    const Atlas atlas(content);
    const Content plain = or_throw(content_for(builtin_rules()));
    std::set<Atlas::Slot> slots;
    for (KindId id{0}; id.index < content.kinds().size(); ++id.index) {
        const std::string& name = content[id].name;
        EXPECT_TRUE(!atlas.of(id).tinted && slots.insert(atlas.of(id).slot).second) << name;
        EXPECT_TRUE(plain.find(name) || content.presentation().about.contains(name)) << name;
    }
}

} // namespace
} // namespace croft
