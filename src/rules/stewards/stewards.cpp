#include "stewards.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/neighbours.hpp>

namespace croft {
namespace {

struct Round {
    Duty duty;
    void (*review)(Office&);
    Tick every;
    Tick at; ///< so that no two fall on one tick
};

constexpr std::array<Round, duty_names.size()> rounds{{{Duty::housing, house_everyone, 2000, 10},
                                                       {Duty::stocks, keep_stocks, 1000, 20},
                                                       {Duty::farming, farm_enough, 2000, 30},
                                                       {Duty::crafts, learn_crafts, 2000, 40},
                                                       {Duty::trade, deal_with_outsiders, 1000, 60},
                                                       {Duty::villages, found_villages, 4000, 70},
                                                       {Duty::defence, defend, 50, 5}}};

bool names_duty(std::string_view name, Duty duty) {
    return name == "all" || name == duty_names.at(std::to_underlying(duty));
}

/// Nothing that a saved world says may lead a steward off the map or out of a list.
bool is_sound(const Stewardship& own, Size size) {
    const auto is_on_map = [&](Cell cell) { return size.contains(cell); };
    const auto is_lot = [&](const auto& each) {
        return Area::of({}).grown(max_map_side).contains(each.first) && each.second.village >= 0 &&
               each.second.village < std::ssize(own.villages) && each.second.plots >= 0;
    };
    const auto is_plan = [&](const HousePlan& plan) {
        return plan.size.valid() && std::max(plan.size.width, plan.size.height) <= AdoptPlan::longest_side &&
               std::ranges::all_of(plan.pieces, [&](const HousePlan::Piece& piece) {
                   return plan.size.contains(piece.area.min) && plan.size.contains(piece.area.max) && piece.turn >= 0 &&
                          piece.turn < 4 && !std::ranges::contains(piece.kinds, KindId{});
               });
    };
    return !own.villages.empty() && std::ranges::all_of(own.villages, is_on_map) &&
           std::ranges::all_of(own.lots, is_lot) &&
           std::ranges::all_of(own.planned, [&](const auto& site) { return is_on_map(site.first) && site.second; }) &&
           std::ranges::all_of(
               own.workshops,
               [&](const auto& each) { return each.first && std::ranges::all_of(each.second, is_on_map); }) &&
           std::ranges::all_of(own.bills,
                               [](const auto& each) { return each.second.workshops >= 0 && each.second.keep >= 0; }) &&
           !own.kept.contains({}) && std::ranges::all_of(own.players_plans, is_plan) &&
           is_on_map(own.muster.post.value_or(Cell{}));
}

} // namespace

Keys DutyOrder::choices(std::string_view /*field*/, const Content& /*content*/) {
    Keys names(duty_names.begin(), duty_names.end());
    names.emplace_back("all");
    return names;
}

std::optional<Objection> DutyOrder::check(const Content& content) const {
    if (const Keys known = choices("duty", content); !std::ranges::contains(known, duty)) {
        return Objection{"duty", unknown_name("duty", duty, known)};
    }
    return std::nullopt;
}

std::optional<Objection> KeepStock::check(const Content& content) const {
    if (content[kind].form != Form::item) {
        return Objection{"kind", concat(in_quotes(content[kind].name), " is not an item, and cannot be kept in stock")};
    }
    return outside("count", count.value_or(0), 0, most);
}

Stewards::Stewards(Setup& setup) : world_(setup.world()), things_(world_.things()), reference_(setup) {
    setup.system(Phase::early, [this] { review_those_due(); });
    setup.order<Appoint>([this](const Appoint& order) { return appoint(order); });
    setup.order<Relieve>([this](const Relieve& order) {
        relieve(order.duty);
        return Result<>{};
    });
    setup.order<KeepStock>([this](const KeepStock& order) {
        return begun().transform([&](Stewardship* own) {
            own->kept.erase(order.kind);
            if (order.count) {
                own->kept[order.kind] = *order.count;
            }
        });
    });
    setup.order<FoundVillage>([this](const FoundVillage& order) {
        return begun().and_then([&](Stewardship*) {
            Office office = office_for(Duty::villages);
            return found_village(office, order.at);
        });
    });
    setup.order<AdoptPlan>([this](const AdoptPlan& order) { return adopt(order.area); });
    setup.order<DropPlans>([this](const DropPlans&) {
        if (Stewardship* own = existing()) {
            own->players_plans.clear();
        }
        return Result<>{};
    });
    watch_the_player(setup);
    advise(setup);
}

void Stewards::review_those_due() {
    for (const Round& round : rounds) {
        if (stewardships_.empty() || world_.tick() % round.every != round.at) {
            continue;
        }
        for (const auto& [faction, own] : stewardships_) {
            const bool is_at_peace = !own.muster.post && !own.muster.is_players && !reference_.attackers.any_on_map();
            if (own.post(round.duty).areas.empty() || (round.duty == Duty::defence && is_at_peace) ||
                reference_.people.units(faction) == 0) {
                continue;
            }
            const auto acting = world_.acting_for(faction);
            Office office = office_for(round.duty);
            round.review(office);
        }
    }
}

Office Stewards::office_for(Duty duty) {
    const auto give = [this](const Command& order) {
        is_giving_ = true;
        const Result<> done = world_.apply(order);
        is_giving_ = false;
        return done;
    };
    return {world_, reference_, stewardships_.at(world_.faction()), duty, give};
}

Stewardship* Stewards::existing() {
    return stewardships_.contains(world_.faction()) ? &stewardships_.at(world_.faction()) : nullptr;
}

const Stewardship* Stewards::existing() const {
    return stewardships_.contains(world_.faction()) ? &stewardships_.at(world_.faction()) : nullptr;
}

Result<Stewardship*> Stewards::begun() {
    if (Stewardship* own = existing()) {
        return own;
    }
    const ThingId host = host_of(world_, world_.faction(), {world_.size().width / 2, world_.size().height / 2});
    if (!host) {
        return refuse("there is nobody for a steward to look after");
    }
    Stewardship& own = stewardships_[world_.faction()];
    own.villages = {{things_.cell(host).x, things_.cell(host).y}};
    // They see to the blueprints that there are already.
    for (const Kind& site : world_.content().kinds()) {
        if (site.form != Form::site) {
            continue;
        }
        things_.each_cell_of(world_.kind(site.name), [&](Cell cell) {
            const auto details = world_.details(things_.at(cell, Form::site));
            if (const auto plan = std::ranges::find(details, "plan", &Detail::name);
                plan != details.end() && world_.kind(plan->text)) {
                own.planned[cell] = world_.kind(plan->text);
            }
        });
    }
    return &own;
}

Result<> Stewards::appoint(const Appoint& order) {
    const auto is_full = [&](const Round& round) {
        return names_duty(order.duty, round.duty) && existing()->post(round.duty).areas.size() >= Appoint::most_areas;
    };
    if (order.area && existing() != nullptr && std::ranges::any_of(rounds, is_full)) {
        return refuse(concat("a duty can have at most ", Appoint::most_areas, " areas"));
    }
    return begun().transform([&](Stewardship* own) {
        for (const Round& round : rounds) {
            if (!names_duty(order.duty, round.duty)) {
                continue;
            }
            // An area takes the place of the whole map, and the whole map of any areas.
            std::vector<Area>& areas = own->post(round.duty).areas;
            std::erase_if(areas, [&](Area held) { return !order.area || held == world_.size().area(); });
            areas.push_back(order.area.value_or(world_.size().area()));
        }
    });
}

void Stewards::relieve(std::string_view duty) {
    Stewardship* own = existing();
    if (own == nullptr) {
        return;
    }
    for (const Round& round : rounds) {
        if (names_duty(duty, round.duty)) {
            own->post(round.duty).areas.clear();
            own->post(round.duty).waits.clear();
        }
    }
}

Result<> Stewards::adopt(Area area) {
    if (std::max(area.width(), area.height()) > AdoptPlan::longest_side + 2 * max_thing_side) {
        return refuse(concat("a plan is at most ", AdoptPlan::longest_side, " cells a side"));
    }
    return begun().and_then([&](Stewardship* own) -> Result<> {
        HousePlan plan{.name = "house of your plan"};
        std::optional<Area> bounds;
        things_.each_in(area, [&](ThingId thing) {
            const Area cells = things_.area(thing);
            const bool is_planned = things_.kind(thing).form == Form::site && own->planned.contains(cells.min);
            const KindId kind = is_planned ? own->planned.at(cells.min) : things_.kind_id(thing);
            // One blueprint at a time can lie on a cell, so a floor under furniture is left out.
            const bool is_covered = things_.kind(thing).form == Form::floor &&
                                    (things_.at(cells.min, Form::fixture) || things_.at(cells.min, Form::site));
            if (reference_.buildings.contains(kind) && !is_covered && things_.is_open_to_view(things_.owner(thing))) {
                plan.pieces.push_back({{kind}, cells, things_.turn(thing)});
                bounds =
                    bounds ? Area{Area::between(bounds->min, cells.min).min, Area::between(bounds->max, cells.max).max}
                           : cells;
            }
        });
        if (std::ranges::none_of(plan.pieces,
                                 [&](const auto& piece) { return reference_.beds.contains(piece.kinds[0]); })) {
            return refuse("a plan for a house needs a bed in it");
        }
        if (std::max(bounds->width(), bounds->height()) > AdoptPlan::longest_side) {
            return refuse(concat("a plan is at most ", AdoptPlan::longest_side, " cells a side"));
        }
        if (own->players_plans.size() >= AdoptPlan::most) {
            return refuse(concat("the steward of housing can keep at most ", AdoptPlan::most, " plans"));
        }
        plan.size = {bounds->width(), bounds->height()};
        for (HousePlan::Piece& piece : plan.pieces) {
            piece.area = piece.area.moved(Cell{} - bounds->min);
        }
        own->players_plans.push_back(std::move(plan));
        return {};
    });
}

void Stewards::fields(Visitor& visit) {
    visit("stewardships", stewardships_);
    if (visit.loading()) {
        for (const auto& [faction, own] : stewardships_) {
            require(faction && is_sound(own, world_.size()), "a steward's records make no sense");
        }
    }
}

Rule stewards_rule() {
    std::vector<Mention> mentions{{"steward.learns", "craft"}};
    for (const char* key : {"streets", "refuse", "sells", "game", "hunts", "well", "granary", "legend.*"}) {
        mentions.push_back({concat("steward.", key)});
    }
    for (const char* table : {"stocks", "amenities", "square"}) {
        mentions.push_back(
            {.path = concat("steward.", table, ".*.kind"), .needs_all = concat("steward.", table, ".*")});
    }
    return {.name = "stewards",
            .needs = {"building", "farming", "forestry", "hunting", "hauling", "crafting", "combat", "resting",
                      "crafts", "companies"},
            .keys = {.sections = {"steward", "steward_plan"}, .mentions = mentions},
            .content = built_in_content("stewards"),
            .install = [](Setup& setup) { setup.state<Stewards>("stewards", setup); },
            .after = {"neighbours"},
            .option = story_option};
}

} // namespace croft
