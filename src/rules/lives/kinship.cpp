#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/kinship.hpp>

namespace croft {
namespace {

constexpr std::size_t most_bonds = 10;
/// A person meets one of this many who are nearest, within this many cells.
constexpr std::size_t nearest_company = 4;
constexpr int company_range = 12;
constexpr int most_regard = 100;

} // namespace

Kinship::Kinship(Setup& setup)
    : world_(setup.world()), things_(world_.things()), lives_(setup.needed<Lives>()),
      characters_(setup.needed<Characters>()), resting_(setup.needed<Resting>()), moods_(setup.find_state<Moods>()),
      playing_(world_, "play", "play at") {
    const Content& content = world_.content();
    const Value& keys = content.section("kinship").allow({"friends_at", "rivals_at", "couple_at", "attraction",
                                                          "conceives", "expecting", "between_births", "fertile_until"});
    numbers_ = {keys.at("friends_at").number(1, most_regard),
                keys.at("rivals_at").number(-most_regard, -1),
                keys.at("couple_at").number(1, most_regard),
                keys.at("attraction").number(0, 100),
                keys.at("conceives").number(0, 100),
                keys.at("expecting").number(1, max_ticks),
                keys.at("between_births").number(0, max_ticks),
                keys.at("fertile_until").number(0, 10'000)};
    talked_ = Feeling::named(content, "talked_with");
    quarrelled_ = Feeling::named(content, "quarrelled_with");
    in_love_ = Feeling::named(content, "loves");
    new_child_ = Feeling::named(content, "rejoices_in");
    lost_friend_ = Feeling::named(content, "misses");
    lost_dear_one_ = Feeling::named(content, "grieves_for");
    lost_rival_ = Feeling::named(content, "is_rid_of");

    // Before the component, so as to hear of an end while the ties are still there.
    things_.watch_endings(*this,
                          {.name = "kinship", .kinds = [this](KindId kind) { return lives_.people().contains(kind); }});
    ties_ = &setup.component<Ties>("ties");
    setup.on_change({.kinds = lives_.people(), .what = {Change::What::ended}},
                    [this](const Change& change) { mourn(change.thing); });

    lives_.on_round([this](ThingId person) {
        Random dice = world_.dice(person, 22);
        std::erase_if((*ties_)[person].bonds, [this](const Bond& each) { return !is_person(each.other); });
        if (const ThingId other = company_of(person, dice)) {
            meet(person, other, dice);
        }
        review_family(person, dice);
    });
    world_.work().add_impulse(
        {[](const Kind& kind) { return kind.works; }, [this](ThingId person, Router&) { return plan_play(person); }});
    show(setup);
}

void Kinship::show(Setup& setup) {
    Thought::several(setup, [this](ThingId person, const Thought::Note& note) {
        if (const ThingId partner = partner_of(person)) {
            note(concat(in_love_.name, " ", lives_.first_name(partner)), in_love_.points);
        }
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        const Ties* ties = std::as_const(*ties_).find(thing);
        if (ties == nullptr) {
            return;
        }
        if (const ThingId partner = partner_of(thing)) {
            details.push_back({.name = "partner", .text = things_.describe(partner)});
        }
        if (ties->birth_due > 0) {
            details.push_back({"expecting a child", 1, true});
        }
        for (const auto& [name, standing] :
             {std::pair{"family", Standing::kin}, {"friends", Standing::friends}, {"rivals", Standing::rivals}}) {
            Keys names;
            for (const Bond& each : ties->bonds) {
                if (each.standing == standing && each.other != ties->partner && is_person(each.other)) {
                    names.push_back(lives_.first_name(each.other));
                }
            }
            if (!names.empty()) {
                details.push_back({.name = name, .text = listed(names)});
            }
        }
    });
}

const Kinship::Bond* Kinship::find_bond(ThingId person, ThingId other) const {
    const Ties* ties = std::as_const(*ties_).find(person);
    if (ties == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(ties->bonds, other, &Bond::other);
    return found != ties->bonds.end() ? &*found : nullptr;
}

/// A new one takes the place of the one that matters least.
Kinship::Bond& Kinship::bond(ThingId person, ThingId other) {
    std::vector<Bond>& bonds = (*ties_)[person].bonds;
    if (const auto found = std::ranges::find(bonds, other, &Bond::other); found != bonds.end()) {
        return *found;
    }
    if (bonds.size() < most_bonds) {
        return bonds.emplace_back(other);
    }
    const auto weight = [](const Bond& each) {
        return std::pair(each.standing == Standing::kin, std::abs(std::int64_t{each.regard}));
    };
    return *std::ranges::min_element(bonds, {}, weight) = {other};
}

int Kinship::regard(ThingId person, ThingId other) const {
    const Bond* found = find_bond(person, other);
    return found != nullptr ? std::clamp(found->regard, -most_regard, most_regard) : 0;
}

ThingId Kinship::partner_of(ThingId person) const {
    const Ties* ties = std::as_const(*ties_).find(person);
    return ties != nullptr && is_person(ties->partner) ? ties->partner : ThingId{};
}

ThingId Kinship::worst_rival_of(ThingId person) const {
    const Ties* ties = std::as_const(*ties_).find(person);
    if (ties == nullptr) {
        return {};
    }
    ThingId worst;
    for (const Bond& each : ties->bonds) {
        if (each.standing == Standing::rivals && is_person(each.other) &&
            (!worst || each.regard < regard(person, worst))) {
            worst = each.other;
        }
    }
    return worst;
}

bool Kinship::is_grieving(ThingId person) const {
    return lives_.remembers(person, lost_friend_) || lives_.remembers(person, lost_dear_one_);
}

int Kinship::chemistry(ThingId person, ThingId other, std::uint64_t purpose) const {
    return Random(world_.seed() + purpose, scramble(person.number()) + scramble(other.number())).below(100);
}

/// Half the time it is someone that they know already, or nobody in a crowd would meet twice.
ThingId Kinship::company_of(ThingId person, Random& dice) const {
    const auto is_about = [&](ThingId other) {
        return things_.owner(other) == things_.owner(person) && resting_.posture(other) == Resting::Posture::up &&
               lives_.stage(other) != Lives::Stage::infant;
    };
    if (!is_about(person)) {
        return {};
    }
    const Cell cell = things_.cell(person);
    if (const std::vector<Bond>& bonds = std::as_const(*ties_).find(person)->bonds; !bonds.empty() && dice.chance(50)) {
        const ThingId known = bonds[dice.below(static_cast<int>(bonds.size()))].other;
        if (steps_between(cell, things_.cell(known)) <= 2 * company_range && is_about(known)) {
            return known;
        }
    }
    const auto near = lives_.people().nearest_few(cell, company_range, nearest_company,
                                                  [&](ThingId other) { return other != person && is_about(other); });
    return near.empty() ? ThingId{} : near[dice.below(static_cast<int>(near.size()))];
}

void Kinship::meet(ThingId person, ThingId other, Random& dice) {
    // From -5 for the worst suited to 8 for the best.
    const int suited = chemistry(person, other, 1) / 7 - 5;
    const int went = suited + characters_.charm(person) + characters_.charm(other) + dice.between(-3, 3);
    add_regard(person, other, went);
    const Standing standing = bond(person, other).standing;
    const bool is_quarrel = standing == Standing::rivals && went < 0;
    if (is_quarrel || (standing != Standing::none && standing != Standing::rivals && went > 0)) {
        const Feeling& feeling = is_quarrel ? quarrelled_ : talked_;
        lives_.remember(person, feeling, lives_.first_name(other));
        lives_.remember(other, feeling, lives_.first_name(person));
    }
    if (could_pair(person, other)) {
        pair_up(person, other);
    }
}

void Kinship::add_regard(ThingId person, ThingId other, int more) {
    const int now = std::clamp(regard(person, other) + more, -most_regard, most_regard);
    bond(other, person).regard = now;
    bond(person, other).regard = now;
    const Standing standing = bond(person, other).standing;
    if (standing == Standing::kin) {
        return;
    }
    if (now >= numbers_.friends_at && standing != Standing::friends) {
        set_standing(person, other, Standing::friends, "friendship");
    } else if (now <= numbers_.rivals_at && standing != Standing::rivals) {
        set_standing(person, other, Standing::rivals, "rivalry");
    } else if ((standing == Standing::friends && now <= 0) || (standing == Standing::rivals && now >= 0)) {
        bond(person, other).standing = Standing::none;
        bond(other, person).standing = Standing::none;
    }
}

void Kinship::set_standing(ThingId person, ThingId other, Standing standing, const std::string& event) {
    const std::string what = standing == Standing::friends ? "made friends with " : "fell out with ";
    bond(person, other).standing = standing;
    bond(other, person).standing = standing;
    lives_.note(other, what + things_.describe(person));
    lives_.note(person, what + things_.describe(other));
    // In a town that is no news.
    constexpr int most_people_for_gossip = 40;
    if (lives_.people().units(things_.owner(person)) <= most_people_for_gossip) {
        world_.announce(event, concat(things_.describe(person), " ", what, things_.describe(other)), person);
    }
}

void Kinship::ending(ThingId person) {
    if (const Ties* ties = ties_->find(person)) {
        dead_[person] = {lives_.first_name(person), *ties};
    }
}

void Kinship::mourn(ThingId dead) {
    const auto entry = dead_.extract(dead);
    if (!entry) {
        return;
    }
    const auto& [name, ties] = entry.mapped();
    for (const Bond& each : ties.bonds) {
        if (!is_person(each.other)) {
            continue;
        }
        if (each.standing == Standing::kin) {
            lives_.remember(each.other, lost_dear_one_, name);
            lives_.note(each.other,
                        concat("lost ", name, each.other == ties.partner ? ", a partner" : ", one of the family"));
        } else if (each.standing == Standing::friends) {
            lives_.remember(each.other, lost_friend_, name);
            lives_.note(each.other, concat("lost ", name, ", a friend"));
        } else if (each.standing == Standing::rivals) {
            lives_.remember(each.other, lost_rival_, name);
        }
    }
}

Rule kinship_rule() {
    return {.name = "kinship",
            .needs = {"lives", "characters", "resting"},
            .keys = {.sections = {"kinship"}},
            .content = built_in_content("kinship"),
            .install = [](Setup& setup) { setup.part<Kinship>(setup); },
            .after = {"moods", "gear"},
            .option = story_option};
}

} // namespace croft
