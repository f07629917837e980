// Stewards hear the player's orders, after the rules that carry them out, so as never to undo one.
#include "land.hpp"
#include "stewards.hpp"

#include <croft/rules/building.hpp>
#include <croft/rules/farming.hpp>
#include <croft/rules/hauling.hpp>

namespace croft {

void Stewards::watch_the_player(Setup& setup) {
    const auto hear = [&]<class Order>(std::function<void(const Order&)> heed) {
        setup.order<Order>([this, heed = std::move(heed)](const Order& order) {
            if (!is_giving_ && existing() != nullptr) {
                heed(order);
            }
            return Result<>{};
        });
    };
    const auto in_its_area = [this](const auto& order) { keep_off(order.area); };
    const auto at_its_cell = [this](const auto& order) { keep_off(Area::of(order.at)); };
    const auto at_its_workshop = [this](const auto& order) { give_up_workshop(order.at); };
    const auto in_battle = [this](const auto&) { yield_command(); };
    hear.operator()<Cancel>(in_its_area);
    hear.operator()<Deconstruct>(in_its_area);
    hear.operator()<RemoveStockpile>(in_its_area);
    hear.operator()<Farm>(in_its_area);
    hear.operator()<EditField>(at_its_cell);
    hear.operator()<EditStockpile>(at_its_cell);
    hear.operator()<Craft>(at_its_workshop);
    hear.operator()<SetBill>(at_its_workshop);
    hear.operator()<Send>(in_battle);
    hear.operator()<HoldPosition>(in_battle);
    hear.operator()<Attack>(in_battle);
    hear.operator()<Dismiss>(in_battle);
    setup.order<Build>([this](const Build& order) {
        note_blueprints(order.kind, order.area);
        return Result<>{};
    });
}

void Stewards::note_blueprints(KindId kind, Area area) {
    Stewardship* own = existing();
    if (own == nullptr) {
        return;
    }
    area.each([&](Cell cell) {
        const ThingId site = things_.at(cell, Form::site);
        if (site && things_.cell(site) == cell && things_.owner(site) == world_.faction()) {
            own->planned.try_emplace(cell, kind);
        }
    });
}

void Stewards::keep_off(Area area) {
    Stewardship& own = *existing();
    const Streets streets = streets_of(world_, own);
    Area{streets.lot_at(area.min), streets.lot_at(area.max)}.grown(1).each([&](Cell place) {
        if (!streets.area_of(place).grown(1).clipped(area).empty()) {
            Lot& lot = own.lots[place];
            lot.is_players = true;
            lot.plots = 0;
        }
    });
    for (auto& [kind, cells] : own.workshops) {
        if (std::erase_if(cells, [&](Cell cell) {
                return !world_.content()[kind].size.area().moved(cell).clipped(area).empty();
            }) > 0) {
            own.bills.clear();
        }
    }
}

void Stewards::give_up_workshop(Cell cell) {
    Stewardship& own = *existing();
    const Cell corner = things_.corner_at(cell, Form::fixture);
    for (auto& [kind, cells] : own.workshops) {
        if (std::erase(cells, corner) > 0) {
            own.bills.clear();
        }
    }
}

void Stewards::yield_command() {
    if (Stewardship::Muster& muster = existing()->muster; muster.post) {
        muster.is_players = true;
    }
}

} // namespace croft
