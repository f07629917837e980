#include <croft/rules/carrying.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/rot.hpp>

namespace croft {
namespace {

class Disposal {
public:
    Disposal(Setup& setup, const std::string& name, int priority, const std::string& skill)
        : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()), items_(things_, name),
          becomings_(things_.content().read_each<Becoming>(name, Form::item, [&](const Value& value) {
              const Value* into = value.allow({"labour", "into"}).find("into");
              return Becoming{value.at("labour").number(1, max_ticks),
                              into != nullptr ? things_.content().amounts(*into) : std::vector<Amount>{}};
          })) {
        action_ = world_.work().add_action(
            {.name = name,
             .perform = [this](const Turn& turn) { return labour(turn); },
             .describe = [this,
                          name](const Step& step) { return concat(name, " ", describe_load(things_.content(), step)); },
             .skill = skill,
             .scope = Scope::local});
        Offers offers = Offers::where([this](Cell cell, Way way) { return is_offered(cell, faction_of(way)); },
                                      [this] { return !items_.any_on_map(); });
        offers.only_on = items_;
        world_.work().add_work({
            .name = name,
            .priority = priority,
            .offers = offers,
            .plan = [this](const Offer& offer) { return plan(offer.cell, offer.faction()).value(); },
        });
    }

    std::optional<Job> plan(Cell cell, FactionId faction) const {
        const ThingId item = spare_at(cell, faction);
        if (!item) {
            return std::nullopt;
        }
        Step step = carrying_.pick_up(item, 1);
        step.action = action_;
        return Job{.steps = {step}};
    }

private:
    ThingId spare_at(Cell cell, FactionId faction) const {
        return items_.at(cell, [&](ThingId item) { return carrying_.is_spare_for(item, faction); });
    }

    bool is_offered(Cell cell, FactionId faction) const {
        const ThingId item = spare_at(cell, faction);
        return item && !carrying_.is_left_in_the_wild(item, cell);
    }

    Outcome labour(const Turn& turn) {
        const ThingId item = turn.step.thing;
        if (!things_.alive(item) || things_.holder(item)) {
            return Outcome::failed("what it wanted is no longer there");
        }
        const Becoming& becoming = *becomings_[things_.kind_id(item).index];
        if (Outcome going_on = turn.labour_for(becoming.ticks); !going_on.is_done()) {
            return going_on;
        }
        things_.turn_into(things_.put_down(item, 1, things_.cell(item)), becoming.into, "disposed of");
        return Outcome::done();
    }

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    KindSet items_;
    std::vector<std::optional<Becoming>> becomings_;
    ActionId action_;
};

} // namespace

void add_disposal(Setup& setup, const std::string& name, int priority, const std::string& skill) {
    const Disposal& disposal = setup.part<Disposal>(setup, name, priority, skill);
    Uses::add(setup, 6, [&disposal, &world = setup.world()](ThingId, const Use& order) {
        return disposal.plan(order.aim, world.faction());
    });
}

} // namespace croft
