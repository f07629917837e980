// What a steward has to hand during one review. It can look at the world, and can change it only by giving orders.
#pragma once

#include "stewardship.hpp"

#include <croft/rules/crafting.hpp>
#include <croft/rules/hearths.hpp>
#include <croft/rules/story/companies.hpp>
#include <croft/rules/story/crafts.hpp>

namespace croft {

/// What does not change from one review to the next.
struct Reference {
    explicit Reference(Setup& setup);

    Handbook handbook;
    std::span<const Recipe> recipes;
    const Crafts& crafts;
    const Companies& companies;
    const Fitness& fitness;
    Hearths hearths;
    KindSet people;
    KindSet beds;
    KindSet buildings;
    KindSet crops;
    KindSet gathered;
    KindSet attackers;
    KindSet foods;
    // By kind.
    std::vector<std::vector<Amount>> materials;
    std::vector<std::vector<Amount>> yields;
    /// Each with the ticks that a unit burns for.
    std::vector<std::vector<Amount>> fuels;
    std::vector<bool> fertile; ///< by terrain
};

class Office {
public:
    using Give = std::function<Result<>(const Command&)>;

    Office(const World& seen, const Reference& known, Stewardship& remembered, Duty duty, Give give);

    const World& world;
    const Things& things;
    const Reference& reference;
    const Handbook& handbook;
    Stewardship& own;
    const FactionId faction;
    const std::int64_t people;

    /// Says whether it was carried out.
    bool give(const auto& order) const { return give_(Command::of(order)).has_value(); }
    /// Notes something that it has ordered, and why.
    void say(const std::string& text);
    /// Notes what it cannot do. The first of a review is kept.
    void wait(const std::string& text);

    std::string_view duty_name() const { return duty_names.at(std::to_underlying(duty_)); }
    bool covers(Area area) const;
    /// Whether the townspeople can walk to a cell, or to beside it.
    bool can_reach(Cell cell) const;
    std::int64_t have(KindId kind) const { return things.usable_units(kind, faction); }
    std::int64_t planned(KindId kind) const;
    bool is_unlocked(std::string_view verb, std::string_view choice) const {
        return world.why_locked(verb, choice).empty();
    }
    std::string name(KindId kind) const;
    /// The same whenever it is asked for the same place and purpose.
    Random dice(Cell place, std::uint64_t purpose) const;

private:
    Duty duty_;
    Give give_;
    ThingId townsman_;
    std::map<KindId, std::int64_t> planned_;
};

// One review of each duty.
void keep_stocks(Office& office);
void farm_enough(Office& office);
void house_everyone(Office& office);
void learn_crafts(Office& office);
void defend(Office& office);
void deal_with_outsiders(Office& office);
void found_villages(Office& office);

/// Lays out the first square and house of a new village.
Result<> found_village(Office& office, Cell at);

} // namespace croft
