#include "handbook.hpp"

#include <croft/rules/story/lives.hpp>
#include <croft/rules/story/stewards.hpp>

namespace croft {
namespace {

/// In the order in which they are written.
std::vector<KindId> kinds_listed(const Content& content, const Value* names) {
    std::vector<KindId> kinds;
    if (names != nullptr && !names->is_false()) {
        for (const Value& name : names->one_or_more()) {
            kinds.push_back(content.kind_of(name));
        }
    }
    return kinds;
}

std::vector<Quota> read_quotas(const Content& content, const Value& table, std::string_view key) {
    std::vector<Quota> quotas;
    for (const Value& keys : members_under(table, key)) {
        if (keys.is_false()) {
            continue;
        }
        keys.allow({"kind", "from", "least", "each_hundred", "most"});
        quotas.push_back({content.kind_of(keys.at("kind")), keys.number_or("from", 0, 0, max_ticks),
                          keys.number_or("least", 0, 0, KeepStock::most), keys.number_or("each_hundred", 0, 0, 100'000),
                          keys.number_or("most", KeepStock::most, 0, KeepStock::most)});
    }
    return quotas;
}

/// A letter whose kinds have all been removed stands for nothing.
HousePlan read_plan(const Content& content, const Value& keys, const Value& legend) {
    keys.allow({"rows", "from", "until"});
    HousePlan plan{.name = keys.key(),
                   .from = keys.number_or("from", 0, 0, max_ticks),
                   .until = keys.number_or("until", max_ticks, 0, max_ticks)};
    for (const Value& row : keys.at("rows").list()) {
        const std::string letters = folded(row.text());
        if (std::ssize(letters) > AdoptPlan::longest_side || plan.size.height == AdoptPlan::longest_side) {
            row.fail(concat("a plan is at most ", AdoptPlan::longest_side, " cells a side"));
        }
        for (int x = 0; x < std::ssize(letters); ++x) {
            const auto kinds = kinds_listed(content, legend.find(letters.substr(x, 1)));
            if (std::ranges::any_of(kinds, [&](KindId kind) { return content[kind].is_large(); })) {
                row.fail("a letter of a plan cannot stand for a building of several cells");
            }
            if (!kinds.empty()) {
                plan.pieces.push_back({kinds, Area::of({x, plan.size.height})});
            }
        }
        plan.size.width = std::max(plan.size.width, static_cast<int>(letters.size()));
        ++plan.size.height;
    }
    return plan;
}

} // namespace

HousePlan HousePlan::turned(int quarters) const {
    HousePlan plan = *this;
    for (int done = 0; done < quarters; ++done) {
        const auto turn = [&](Cell cell) { return Cell{plan.size.height - 1 - cell.y, cell.x}; };
        for (Piece& piece : plan.pieces) {
            piece.area = Area::between(turn(piece.area.min), turn(piece.area.max));
            piece.turn = piece.area.cell_count() > 1 ? (piece.turn + 1) % 4 : 0;
        }
        std::swap(plan.size.width, plan.size.height);
    }
    return plan;
}

Handbook::Handbook(const Content& content, const Neighbours* neighbours) {
    const Value& keys = content.section("steward").allow(
        {"learns", "streets", "refuse", "sells", "game", "hunts", "well", "granary", "spare_beds", "plots_each",
         "people_to_a_village", "answers_after", "legend", "stocks", "amenities", "square"});
    stocks = read_quotas(content, keys, "stocks");
    amenities = read_quotas(content, keys, "amenities");
    for (const Value& counts : members_under(keys, "square")) {
        if (counts.is_false()) {
            continue;
        }
        for (const Value& people : counts.allow({"kind", "at"}).at("at").one_or_more()) {
            square[content.kind_of(counts.at("kind"))].push_back(people.number(0, max_ticks));
        }
    }
    const Value no_legend;
    for (const Value& plan : content.section("steward_plan").members()) {
        plans.push_back(read_plan(content, plan, keys.find("legend") != nullptr ? keys.at("legend") : no_legend));
    }
    learns = names_under(keys, "learns");
    streets = kinds_listed(content, keys.find("streets"));
    refuse = kinds_listed(content, keys.find("refuse"));
    sells = kinds_listed(content, keys.find("sells"));
    game = kinds_listed(content, keys.find("game"));
    hunts = kinds_listed(content, keys.find("hunts"));
    if (neighbours != nullptr) {
        coin = content.kind_if_given(content.section("trade"), "coin");
        for (const auto& [name, neighbour] : neighbours->all()) {
            std::ranges::transform(neighbour.sells, std::back_inserter(sold_by_caravans), &Amount::kind);
        }
    }
    well = content.kind_if_given(keys, "well");
    granary = content.kind_if_given(keys, "granary");
    spare_beds = keys.at("spare_beds").number(0, 200);
    plots_each = keys.at("plots_each").number(1, 1000);
    people_to_a_village = keys.at("people_to_a_village").number(1, max_ticks);
    answers_after = keys.at("answers_after").number(0, max_ticks);
}

} // namespace croft
