// How each item can be had just now, and how much of it the town wants.
//
// What is wanted outright is the handbook's stocks, the player's, the goals of the age and the materials of every
// blueprint. Whatever is short of that calls for its ingredients and fuel in turn, so products are gone through first.
#pragma once

#include "office.hpp"

namespace croft {

class Wants {
public:
    struct Want {
        const Recipe* recipe = nullptr;
        KindId workshop; ///< for that
        KindId crop;
        KindId gathered_from;
        bool is_hunted = false;
        bool can_be_had = false;
        bool needs_trade = false; ///< for it, or for something that goes into it
        int depth = 0;            ///< more than that of anything that goes into it
        std::int64_t units = 0;
        std::int64_t short_by = 0;
        std::string why; ///< completes "it is wanted ..."
    };

    explicit Wants(const Office& office);

    const Want& operator[](KindId kind) const { return wants_[kind.index]; }
    /// Those that are wanted, each before what goes into it.
    std::span<const KindId> kinds() const { return in_order_; }
    /// Whether it is unlocked, and its materials can be had without trade or are in hand.
    bool can_build(KindId kind) const;
    /// The same, counting on trade.
    bool could_build(KindId kind) const;
    /// Such as "40 log were wanted, mostly for building, and there were 3".
    std::string shortage_of(KindId kind) const;

private:
    void find_raw_sources();
    bool add_recipes(bool with_trade);
    KindId workshop_for(const Recipe& recipe) const;
    std::optional<Amount> fuel_for(KindId workshop) const;
    std::vector<KindId> inputs_of(const Want& want) const;
    void find_depths();
    void add(KindId kind, std::int64_t units, const std::string& why);
    void add_what_is_wanted_outright();
    void add_inputs(KindId product);

    const Office& office_;
    std::vector<Want> wants_;       ///< by kind
    std::vector<bool> is_unlocked_; ///< by kind, to build
    std::vector<KindId> in_order_;
};

/// The times that something must be done to give so many units.
constexpr std::int64_t times_for(std::int64_t units, std::int64_t each_time) {
    return (units + each_time - 1) / each_time;
}

} // namespace croft
