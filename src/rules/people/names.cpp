#include <croft/rules/names.hpp>

namespace croft {
namespace {

/// Two words, so as not to take a name that a scenario means to give.
std::string make_name(Random& dice) {
    constexpr std::array openings{"Al",  "Bren", "Cad", "Dor", "Ed",   "Fen", "Gil", "Hal", "Is", "Jor", "Kes", "Lor",
                                  "Mab", "Nol",  "Os",  "Per", "Quen", "Ros", "Syl", "Tam", "Ul", "Ver", "Wil", "Yar"};
    constexpr std::array endings{"a", "an", "el", "et", "ia", "ic", "in", "is", "o", "on", "ra", "wen", "win", "y"};
    constexpr std::array roots{"Ash",   "Bar",  "Birch", "Black", "Broad", "Brook",  "Cold",  "Crow",  "Elm",
                               "Fair",  "Fern", "Flint", "Fox",   "Green", "Hart",   "Hay",   "Hazel", "High",
                               "Holly", "Long", "Marsh", "Mill",  "Moss",  "Nettle", "Oak",   "Red",   "Reed",
                               "Rush",  "Rye",  "Stone", "Thorn", "Under", "West",   "White", "Wild",  "Yew"};
    constexpr std::array places{"acre", "beck",  "by",   "combe", "dale",  "down", "field", "ford",
                                "gate", "ham",   "hill", "holt",  "hurst", "lea",  "mead",  "mere",
                                "moor", "ridge", "shaw", "stead", "ton",   "well", "wick",  "wood"};
    std::string name;
    const auto add = [&](const auto& parts) { name += parts[dice.below(static_cast<int>(parts.size()))]; };
    add(openings);
    add(endings);
    name += ' ';
    add(roots);
    add(places);
    return name;
}

} // namespace

void install_names(Setup& setup) {
    const ChangeInterest arrivals{.kinds = KindSet::workers(setup.world().things()), .what = {Change::What::arrived}};
    setup.on_change(arrivals, [&world = setup.world()](const Change& change) {
        Things& things = world.things();
        if (!things.alive(change.thing) || !things.name(change.thing).empty()) {
            return;
        }
        Random dice = world.dice(change.thing, 4);
        std::string name = make_name(dice);
        for (int tries = 0; things.named(name); ++tries) {
            name = tries < 3 ? make_name(dice) : concat(make_name(dice), " ", change.thing.index);
        }
        things.give_name(change.thing, name);
    });
}

} // namespace croft
