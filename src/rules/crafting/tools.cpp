#include "recipes.hpp"

#include <croft/rules/equipping.hpp>

namespace croft {

void install_tools(Setup& setup) {
    const Things& things = setup.world().things();
    const auto paces = things.content().read_each<int>(
        "tool", Form::item, [](const Value& value) { return value.allow({"pace"}).at("pace").number(100, 1000); });
    // A tool is worth a cell of walking for each percent that it adds.
    const auto worth = [](const Kind& kind) {
        const Value* tool = kind.key("tool");
        return tool != nullptr ? tool->at("pace").number(100, 1000) : 100;
    };
    const Equipping& tools = setup.state<Equipping>(
        "tools", setup, GearDef{.key = "tool", .work = "equip", .priority = 2, .called_for = true, .worth = worth});
    setup.world().work().add_pace([&things, &tools, paces](ThingId pawn, const Job&) {
        const ThingId tool = tools.worn_by(pawn);
        return tool ? *paces[things.kind_id(tool).index] : 100;
    });
}

} // namespace croft
