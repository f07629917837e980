#include <croft/core/spiral.hpp>
#include <croft/core/text.hpp>
#include <croft/rules/hearths.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {

std::optional<std::vector<std::pair<ThingId, int>>> find_goods(const World& world, FactionId faction, Amount amount) {
    const Things& things = world.things();
    std::vector<std::pair<ThingId, int>> stacks;
    int left = amount.count;
    things.each_cell_of(amount.kind, [&](Cell cell) {
        things.find_at(cell, amount.kind, [&](ThingId stack) {
            if (left > 0 && things.owner(stack) == faction && !world.work().claims().is_withheld(stack)) {
                left -= stacks.emplace_back(stack, std::min(left, things.count(stack))).second;
            }
            return left == 0;
        });
    });
    return left == 0 ? std::optional(stacks) : std::nullopt;
}

bool seems_to_have(const World& world, FactionId faction, std::span<const Amount> amounts) {
    return std::ranges::all_of(
        amounts, [&](Amount amount) { return world.things().units(amount.kind, faction) >= amount.count; });
}

Result<> take_goods(World& world, FactionId faction, std::span<const Amount> amounts, Cause cause) {
    std::map<KindId, int> totals;
    for (const Amount amount : amounts) {
        totals[amount.kind] += amount.count;
    }
    std::vector<std::pair<ThingId, int>> all;
    for (const auto& [kind, count] : totals) {
        const auto stacks = find_goods(world, faction, {kind, count});
        if (!stacks) {
            return refuse(
                concat("that takes ", count, " ", world.content()[kind].name, ", and there is not so much to spare"));
        }
        all.append_range(*stacks);
    }
    for (const auto& [stack, units] : all) {
        world.things().use_up(stack, units, cause);
    }
    return {};
}

void give_goods(World& world, FactionId faction, std::span<const Amount> amounts, Cell cell, Cause cause) {
    const Hearths hearths(world);
    Cell spot = cell;
    spiral(cell, world.size().area(), 4, [&](Cell near) {
        const bool suits = !hearths.heats(near) && !world.things().at(near, Form::fixture) &&
                           world.map().open(near, any_walker) &&
                           walk_straight(world.map(), any_walker, cell, near, any_cost, nullptr);
        if (suits) {
            spot = near;
        }
        return !suits;
    });
    for (const Amount amount : amounts) {
        const Kind& kind = world.content()[amount.kind];
        if (kind.form == Form::item) {
            world.things().create_stacks(amount, spot, cause, {}, {.owner = faction});
            continue;
        }
        for (int made = 0; made < amount.count; ++made) {
            put_beside(world, amount.kind, spot, kind.faction ? faction : FactionId{}, cause);
        }
    }
}

ThingId put_beside(World& world, KindId kind, Cell cell, FactionId owner, Cause cause) {
    constexpr int farthest = 8;
    Things& things = world.things();
    const Making making{.owner = owner};
    ThingId made;
    spiral(cell, world.size().area(), farthest, [&](Cell near) {
        if (things.size() < max_things && things.is_free(kind, near, making) &&
            (!world.map().open(cell, any_walker) ||
             walk_straight(world.map(), any_walker, cell, near, any_cost, nullptr))) {
            made = things.create(kind, near, 1, cause, making);
        }
        return !made;
    });
    return made;
}

std::vector<Amount> read_goods(const Content& content, const Value& table, std::string_view key) {
    std::vector<Amount> goods;
    for (const Value& member : members_under(table, key)) {
        const KindId kind = content.kind_named(member.key(), member);
        if (content[kind].form != Form::item && content[kind].form != Form::creature) {
            member.fail(concat(in_quotes(member.key()), " is neither an item nor a creature"));
        }
        goods.push_back({kind, member.number(1, 10'000)});
    }
    return goods;
}

std::string describe_goods(const Content& content, std::span<const Amount> amounts) {
    Keys parts;
    for (const Amount amount : amounts) {
        parts.push_back(concat(amount.count, " ", content[amount.kind].name));
    }
    return listed(parts);
}

} // namespace croft
