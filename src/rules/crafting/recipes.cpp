#include "recipes.hpp"

namespace croft {
namespace {

void read_process(Recipe& recipe, const Value& table, const Content& content, const Cooking& cooking) {
    const Value* cooks = table.find("cooks");
    if (cooks == nullptr) {
        recipe.items = content.amounts(table.at("items"));
        recipe.makes = content.amounts(table.at("makes"));
        recipe.labour = table.at("labour").number(1, max_ticks);
        return;
    }
    table.allow({"at", "cooks"});
    const KindId raw = content.kind_of(*cooks);
    if (!cooking.becomes(raw) || content[raw].form != Form::item) {
        cooks->fail(concat(cooks->shown(), " is not an item with the key \"cook\""));
    }
    recipe.items = {{raw, 1}};
    recipe.makes = cooking.becomes(raw)->into;
}

Recipe read_recipe(const Value& table, const Content& content, const Cooking& cooking) {
    Recipe recipe{.name = table.allow({"at", "items", "makes", "labour", "cooks"}).key()};
    read_process(recipe, table, content, cooking);
    if (recipe.makes.empty()) {
        table.fail(concat("the recipe ", in_quotes(recipe.name), " makes nothing"));
    }
    for (const Value& name : table.at("at").one_or_more()) {
        const KindId kind = recipe.workshops.emplace_back(content.kind_of(name));
        if (content[kind].form != Form::fixture || content[kind].cover.barrier == Barrier::door) {
            name.fail(concat(name.shown(), " cannot be a workshop: it must stand on a cell, and not be a door"));
        }
        if (recipe.labour == 0 && !cooking.is_hearth(kind)) {
            name.fail(concat(name.shown(), " cannot cook: it is not a \"hearth\""));
        }
    }
    if (recipe.workshops.empty()) {
        table.at("at").fail("\"at\" names no workshop");
    }
    return recipe;
}

} // namespace

std::vector<Recipe> read_recipes(const Content& content, const Cooking& cooking) {
    std::vector<Recipe> recipes;
    for (const Value& table : content.section("recipe").members()) {
        recipes.push_back(read_recipe(table, content, cooking));
    }
    return recipes;
}

} // namespace croft
