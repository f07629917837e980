#include <croft/core/text.hpp>
#include <croft/rules/flames.hpp>
#include <croft/rules/hearths.hpp>

namespace croft {
namespace {

bool is_lit_by_flames(const Kind& kind) {
    const Value* burn = kind.key("burn");
    return burn != nullptr && burn->at("ignites_at").number(1, hottest_ignition) <= flame_degrees;
}

bool cooks_into_no_food(const Content& content, const Kind& kind) {
    const Value* cook = kind.key("cook");
    return cook != nullptr && kind.key("food") != nullptr &&
           std::ranges::none_of(content.amounts(cook->at("into")),
                                [&](Amount made) { return content[made.kind].key("food") != nullptr; });
}

} // namespace

Hearths::Hearths(const World& world)
    : world_(world), things_(world.things()), hearths_(KindSet::flagged(things_, "hearth").those([&](KindId kind) {
          return world.content()[kind].form != Form::creature;
      })),
      burns_(things_, is_lit_by_flames), cooks_(things_, "cook"),
      overcooks_(things_, [&](const Kind& kind) { return cooks_into_no_food(world.content(), kind); }) {}

bool Hearths::catches_fire(KindId kind) const {
    return burns_.contains(kind) && world_.state<Flames>() != nullptr;
}

bool Hearths::heats(Cell cell) const {
    bool found = false;
    if (hearths_.any_on_map()) {
        Area::of(cell).grown(reach).clipped(world_.size().area()).each([&](Cell near) {
            found = found || hearths_.at(near);
        });
    }
    return found;
}

void Hearths::each(const std::function<void(ThingId)>& use) const {
    for (const KindId kind : hearths_.kinds()) {
        things_.each_cell_of(kind, [&](Cell corner) { use(things_.find_at(corner, kind)); });
    }
}

std::string Hearths::fire_risk(KindId kind, Area area) const {
    const bool is_hearth = hearths_.contains(kind);
    const bool catches = catches_fire(kind) && hearths_.any_on_map();
    std::string risk;
    if (!is_hearth && !catches) {
        return risk;
    }
    things_.each_near(area, reach, [&](ThingId thing) {
        if (risk.empty() && is_hearth && catches_fire(things_.kind_id(thing))) {
            risk = concat("it would set ", things_.describe(thing), " alight");
        } else if (risk.empty() && catches && hearths_.contains(thing)) {
            risk = concat(things_.describe(thing), " would set it alight");
        }
    });
    return risk;
}

} // namespace croft
