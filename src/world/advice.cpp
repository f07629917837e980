#include "registry.hpp"

#include <ranges>
#include <set>

namespace croft {

std::vector<Cell> joined_cells(Size size, Cell first, const std::function<bool(Cell)>& alike) {
    std::vector<Cell> cells{first};
    std::set<Cell> seen{first};
    for (std::size_t next = 0; next < cells.size(); ++next) {
        for (const Cell side : sides) {
            const Cell cell = cells[next] + side;
            if (cells.size() < max_place_cells && size.contains(cell) && alike(cell) && seen.insert(cell).second) {
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

Sketch tint_of(std::span<const Cell> cells) {
    Sketch sketch;
    for (const Cell cell : cells) {
        sketch.tint(cell, 0, 22);
    }
    return sketch;
}

std::vector<ActiveAlert> World::alerts() const {
    std::vector<ActiveAlert> all;
    for (const auto& add : registry_->alerts) {
        add(all);
    }
    return all;
}

void World::add_alerts_about(ThingId worker, std::vector<ActiveAlert>& alerts) const {
    for (const auto& [kind, holds] : registry_->worker_alerts) {
        if (holds(worker)) {
            alerts.push_back({kind, things_.cell(worker), worker});
        }
    }
}

KindId World::lack_of(ThingId thing) const {
    if (!things_.is_open_to_view(things_.owner(thing))) {
        return {};
    }
    for (const auto& lack_in_rule : registry_->lacks) {
        if (const KindId kind = lack_in_rule(thing)) {
            return kind;
        }
    }
    return {};
}

std::vector<ChainLink> World::why_lacking(KindId kind, Cell near) const {
    constexpr std::size_t longest_chain = 12;
    const auto acting = acting_for(faction());
    std::vector<ChainLink> chain;
    std::vector<KindId> asked;
    while (kind && !std::ranges::contains(asked, kind) && chain.size() < longest_chain) {
        asked.push_back(kind);
        std::optional<ChainLink> link;
        for (const auto& source : registry_->sources) {
            link = link.or_else([&] { return source(kind, near); });
        }
        chain.push_back(link.value_or(ChainLink{concat("nothing near here gives ", content()[kind].name)}));
        kind = chain.back().lacks;
        near = chain.back().cell.value_or(near);
    }
    return chain;
}

PlaceSettings World::settings_at(Cell cell) const {
    require(size().contains(cell), "the cell is off the map");
    const auto acting = acting_for(faction());
    for (const auto& read : registry_->settings) {
        if (PlaceSettings found = read(cell); !found.sort.empty()) {
            return found;
        }
    }
    return {};
}

void Setup::alerts(std::function<void(std::vector<ActiveAlert>&)> add) {
    registry_.alerts.push_back(std::move(add));
}

void Setup::alert_about_workers(std::string kind, std::function<bool(ThingId)> holds) {
    registry_.worker_alerts.emplace_back(std::move(kind), std::move(holds));
}

void Setup::lack(std::function<KindId(ThingId)> say) {
    registry_.lacks.push_back(std::move(say));
}

void Setup::source(std::function<std::optional<ChainLink>(KindId, Cell)> say) {
    registry_.sources.push_back(std::move(say));
}

void Setup::settings(std::function<PlaceSettings(Cell)> read) {
    registry_.settings.push_back(std::move(read));
}

std::string World::why_locked(std::string_view verb, std::string_view choice) const {
    for (const auto& ask : registry_->locks) {
        if (std::string reason = ask(verb, choice); !reason.empty()) {
            return reason;
        }
    }
    return "";
}

Keys World::page_names() const {
    return {std::from_range, registry_->pages | std::views::keys};
}

std::vector<PageRow> World::page(const std::string& name) const {
    std::vector<PageRow> rows;
    if (const auto found = registry_->pages.find(name); found != registry_->pages.end()) {
        for (const auto& write : found->second) {
            rows.append_range(write());
        }
    }
    return rows;
}

std::vector<PageRow> World::questions() const {
    std::vector<PageRow> all;
    for (const auto& add : registry_->questions) {
        add(all);
    }
    return all;
}

} // namespace croft
