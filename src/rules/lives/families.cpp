// Couples, births, and what infants do.
#include <croft/core/text.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/kinship.hpp>

namespace croft {
namespace {

constexpr int widest_age_gap = 20;
constexpr int regard_of_kin = 80;
constexpr int least_mood_to_conceive = 45;
constexpr int playing_range = 4;
constexpr int playing_ticks = 250;

} // namespace

bool Kinship::could_pair(ThingId person, ThingId other) const {
    const auto is_free = [this](ThingId each) {
        return lives_.stage(each) >= Lives::Stage::adult && !partner_of(each) && !is_grieving(each);
    };
    const Bond* between = find_bond(person, other);
    return between != nullptr && between->standing == Standing::friends && between->regard >= numbers_.couple_at &&
           chemistry(person, other, 2) < numbers_.attraction && is_free(person) && is_free(other) &&
           std::abs(lives_.years(person) - lives_.years(other)) <= widest_age_gap;
}

void Kinship::make_kin(ThingId person, ThingId other) {
    bond(person, other) = {other, regard_of_kin, Standing::kin};
    bond(other, person) = {person, regard_of_kin, Standing::kin};
}

void Kinship::pair_up(ThingId person, ThingId other) {
    make_kin(person, other);
    (*ties_)[person].partner = other;
    (*ties_)[other].partner = person;
    lives_.note(other, "married " + things_.describe(person));
    lives_.tell("wedding", person, "married " + things_.describe(other));
}

/// Of a couple, the one with the lower id keeps the reckoning.
void Kinship::review_family(ThingId person, Random& dice) {
    Ties& ties = (*ties_)[person];
    if (ties.birth_due > 0) {
        if (world_.tick() >= ties.birth_due) {
            give_birth(person);
        }
        return;
    }
    const ThingId partner = partner_of(person);
    if (!partner || partner < person || world_.tick() < ties.may_expect_from ||
        dice.below(100 * 100) >= numbers_.conceives * birth_percent_(things_.owner(person)) ||
        std::min(lives_.years(person), lives_.years(partner)) >= numbers_.fertile_until ||
        (moods_ != nullptr && moods_->mood(person) < least_mood_to_conceive)) {
        return;
    }
    ties.birth_due = world_.tick() + numbers_.expecting;
    world_.announce("expecting",
                    concat(things_.describe(person), " and ", things_.describe(partner), " are expecting a child"),
                    person);
}

void Kinship::give_birth(ThingId parent) {
    const ThingId child =
        put_beside(world_, things_.kind_id(parent), things_.cell(parent), things_.owner(parent), Ageing::born);
    if (!child) {
        return;
    }
    // It has a name once the world has settled, and then takes its parent's last word for its own.
    world_.settle();
    if (!things_.alive(child) || !things_.alive(parent)) {
        return;
    }
    const std::string family(things_.name(parent));
    if (const std::size_t space = family.rfind(' '); space != std::string::npos) {
        if (const std::string name = lives_.first_name(child) + family.substr(space); !things_.named(name)) {
            things_.give_name(child, name);
        }
    }
    Ties& ties = (*ties_)[parent];
    ties.birth_due = 0;
    ties.may_expect_from = world_.tick() + numbers_.between_births;
    (*ties_)[child].parent = parent;
    for (const Bond& each : std::vector(ties.bonds)) {
        if (each.standing == Standing::kin && is_person(each.other)) {
            make_kin(child, each.other);
        }
    }
    make_kin(child, parent);
    for (const ThingId each : {parent, partner_of(parent)}) {
        if (each) {
            lives_.remember(each, new_child_, lives_.first_name(child));
            lives_.note(each, "had a child, " + things_.describe(child));
        }
    }
    lives_.tell("birth", child, "was born to " + things_.describe(parent));
}

/// An infant always has this to do, and so takes no work. It stays where it is if its parent has gone far.
std::optional<Job> Kinship::plan_play(ThingId infant) const {
    if (lives_.stage(infant) != Lives::Stage::infant) {
        return std::nullopt;
    }
    constexpr int follows_within = 20;
    const Cell here = things_.cell(infant);
    const Ties* ties = std::as_const(*ties_).find(infant);
    const bool follows =
        ties != nullptr && is_person(ties->parent) && steps_between(here, things_.cell(ties->parent)) <= follows_within;
    Random dice = world_.dice(infant, 23);
    return playing_.plan(infant, follows ? things_.cell(ties->parent) : here, playing_range, dice, playing_ticks)
        .value_or(playing_.plan(here, playing_ticks));
}

} // namespace croft
