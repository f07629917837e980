// What a workshop with the key `fuel` burns as it labours.
//
// Unburnt units are ordinary items in its hands, beside the ingredients, so they come out however it is emptied or
// ends. A unit is used up when it is lit, and only the ticks that are left of that one are kept here. Where a kind is
// both, the recipe's `ingredients` are counted first, and what is beyond them is fuel.
#pragma once

#include <croft/rules/carrying.hpp>
#include <croft/rules/detail/ticks_by_item.hpp>

namespace croft {

class Fuel {
public:
    explicit Fuel(Setup& setup);

    /// Whether any kind has the key.
    bool is_in_use() const { return fires_ != nullptr; }
    /// False for no thing. The rest are only for a workshop of which it is true.
    bool is_needed_by(ThingId shop) const { return is_in_use() && shop && burners_[things_.kind_id(shop).index]; }

    /// The ticks of labour that it has fuel for.
    Tick ticks_left(ThingId shop, std::span<const Amount> ingredients) const;
    /// No more than `ticks_left`.
    void burn(ThingId shop, std::span<const Amount> ingredients, int ticks);
    /// All that it wants to be holding: the ingredients, the fuel that it has, and enough more to fill it.
    std::vector<Amount> added_to(std::vector<Amount> ingredients, ThingId shop) const;
    /// What it needs to labour at all: the ingredients, and one unit more if it is out of fuel.
    std::vector<Amount> least_added_to(std::vector<Amount> ingredients, ThingId shop) const;
    /// Settles which kind it sends for: the same as before while that can be had, or else the first that can.
    void choose(ThingId shop, const std::function<bool(KindId)>& can_be_had);
    /// The place among its items of the kind that `choose` would change to; none if it would not change.
    std::optional<std::uint32_t> better_choice(ThingId shop, const std::function<bool(KindId)>& can_be_had) const;

private:
    struct Burner {
        std::vector<detail::ItemTicks> items;
        int holds = 1;
    };
    struct Fire {
        int ticks = 0;              ///< left of the unit that was lit last
        std::uint32_t sent_for = 0; ///< a place in `Burner::items`

        void fields(auto& visit) {
            visit("ticks", ticks);
            visit("sent_for", sent_for);
        }
    };

    const Burner& burner(ThingId shop) const { return *burners_[things_.kind_id(shop).index]; }
    Fire fire(ThingId shop) const;
    int unburnt(ThingId shop, KindId kind, std::span<const Amount> ingredients) const;
    void light(ThingId shop, std::span<const Amount> ingredients);

    Things& things_;
    Workforce& work_;
    Carrying& carrying_;
    std::vector<std::optional<Burner>> burners_; ///< by kind
    Pool<Fire>* fires_ = nullptr;                ///< null if no kind has fuel
};

} // namespace croft
