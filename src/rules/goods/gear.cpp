// Clothes, coats, armour and carts. A person wears one of each, and changes it, or a tool, for a better that is near.
#include "quality.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/equipping.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

struct Slot {
    const char* key;
    const char* work;
    bool is_for_children;
};

constexpr std::array<Slot, 4> slots{{{"garment", "dress", true},
                                     {"coat", "wrap_up", true},
                                     {"armour", "don_armour", false},
                                     {"cart", "take_cart", false}}};
/// In cells.
constexpr int looks_for_better_within = 60;

/// In cells of walking.
int worth_of_gear(const Modifiers& gives) {
    return 12 * gives.warmth + 5 * (100 - gives.hurt) + 3 * gives.carries;
}

Modifiers by_quality(Modifiers gives, int percent) {
    gives.warmth = gives.warmth * percent / 100;
    gives.carries = gives.carries * percent / 100;
    gives.hurt = std::max(100 - (100 - gives.hurt) * percent / 100, 10);
    return gives;
}

class Gear {
public:
    explicit Gear(Setup& setup)
        : world_(setup.world()), things_(world_.things()), lives_(setup.needed<Lives>()),
          gives_(things_.content().kinds().size()) {
        // The first of its type is the one for tools, if `crafting` has made it.
        if (const Equipping* tools = setup.find_state<Equipping>()) {
            upgrades_.push_back({tools, KindSet(things_, "tool"), false});
        }
        for (const Slot& slot : slots) {
            add_slot(setup, slot);
        }
        const Value& keys = world_.content().section("gear").allow({"comes_with"});
        if (const KindId garment = world_.content().kind_if_given(keys, "comes_with")) {
            Content::require_form(keys.at("comes_with"), world_.content()[garment], Form::item);
            lives_.on_arrival(setup, [this, garment](ThingId person, Lives::Arrival) {
                things_.wear(things_.create_held(garment, person, 1, "arrived"));
            });
        }
        lives_.add_modifiers([this](ThingId person, Modifiers& all) { include_worn(person, all); });
        const KindSet worn(things_, [this](const Kind& kind) {
            return kind.form == Form::item && (gives_[&kind - things_.content().kinds().data()] ||
                                               kind.key("tool") != nullptr || kind.key("weapon") != nullptr);
        });
        setup.on_change({.kinds = worn}, [this](const Change& change) {
            if (const ThingId person = things_.at(change.cell, Form::creature); lives_.people().contains(person)) {
                lives_.review(person);
            }
        });
        // One who has nothing to do would not otherwise look about for something better.
        lives_.on_round([this](ThingId person) {
            if (world_.work().job(person) == nullptr) {
                world_.work().rouse(person);
            }
        });
        world_.work().add_impulse({[](const Kind& kind) { return kind.works; },
                                   [this](ThingId person, Router& router) { return plan_upgrade(person, router); }});
    }

private:
    struct Upgrade {
        const Equipping* equipping;
        KindSet kinds;
        bool is_for_children;
    };

    void add_slot(Setup& setup, const Slot& slot) {
        const auto gives = things_.content().read_each<Modifiers>(
            slot.key, Form::item, [](const Value& keys) { return Modifiers::read(keys); });
        for (std::size_t kind = 0; kind < gives.size(); ++kind) {
            if (gives[kind]) {
                gives_[kind] = gives[kind];
            }
        }
        const auto worth = [key = slot.key](const Kind& kind) {
            return kind.form == Form::item && kind.key(key) != nullptr ? worth_of_gear(Modifiers::read(*kind.key(key)))
                                                                       : 0;
        };
        const Equipping& equipping = setup.state<Equipping>(
            slot.key, setup,
            GearDef{.key = slot.key, .work = slot.work, .priority = 2, .called_for = true, .worth = worth});
        upgrades_.push_back({&equipping, KindSet(things_, slot.key), slot.is_for_children});
    }

    void include_worn(ThingId person, Modifiers& all) const {
        for (const ThingId item : things_.held_by(person)) {
            if (!things_.is_worn(item)) {
                continue;
            }
            const int percent = percent_for_quality(things_.variant(item).quality);
            if (const auto& gives = gives_[things_.kind_id(item).index]) {
                all.include(by_quality(*gives, percent));
            } else if (things_.kind(item).key("tool") != nullptr) {
                all.include({.pace = (100 + percent) / 2});
            } else if (things_.kind(item).key("weapon") != nullptr) {
                all.include({.harm = percent});
            }
        }
    }

    std::optional<Job> plan_upgrade(ThingId person, Router& router) const {
        for (const Upgrade& upgrade : upgrades_) {
            if (!upgrade.kinds.any_on_map() ||
                (!upgrade.is_for_children && lives_.stage(person) < Lives::Stage::adult)) {
                continue;
            }
            if (Job job = upgrade.equipping->plan_before(person, things_.cell(person), looks_for_better_within, router);
                !job.steps.empty()) {
                return job;
            }
        }
        return std::nullopt;
    }

    World& world_;
    Things& things_;
    Lives& lives_;
    std::vector<std::optional<Modifiers>> gives_; ///< by kind
    std::vector<Upgrade> upgrades_;
};

} // namespace

Rule gear_rule() {
    const auto install = [](Setup& setup) {
        install_quality(setup);
        setup.part<Gear>(setup);
    };
    return {.name = "gear",
            .needs = {"lives", "needs", "carrying"},
            .keys = {.sections = {"gear"},
                     .thing = {"garment", "coat", "armour", "cart"},
                     .mentions = {{"gear.comes_with"}}},
            .content = built_in_content("gear"),
            .install = install,
            .after = {"crafting"},
            .option = story_option};
}

} // namespace croft
