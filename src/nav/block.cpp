#include "block.hpp"

#include "vectors.hpp"

#include <numeric>
#include <ranges>

namespace croft {
namespace {

/// The parts that lie along each side, in order along it.
constexpr std::array<std::array<int, 2>, 4> parts_along{{{1, 3}, {2, 3}, {0, 2}, {0, 1}}};

/// Floyd and Warshall's method on a square table, by way of the nodes from `first` up to `end` only.
void close_over(std::span<Coarse> table, int side, int first, int end) {
    for (int via = first; via < end; ++via) {
        const Coarse* onward = &table[static_cast<std::size_t>(via) * side];
        for (int from = 0; from < end; ++from) {
            // The table is symmetric, so this reads along a row and not down a column.
            if (from != via && onward[from] < coarse_far) {
                lower_by_row(&table[static_cast<std::size_t>(from) * side], onward[from], onward, side);
            }
        }
    }
}

/// Which patches of a block's parts are joined to which.
class JoinedPatches {
public:
    explicit JoinedPatches(const Block::Parts& parts) {
        for (int part = 0; part < 4; ++part) {
            first_[part] = static_cast<int>(leaders_.size());
            leaders_.resize(leaders_.size() + parts[part]->patches().size());
        }
        std::ranges::iota(leaders_, 0);
    }

    int size() const { return static_cast<int>(leaders_.size()); }
    void join(Block::Home a, Block::Home b) { leaders_[group_of(a)] = group_of(b); }
    int group_of(Block::Home home) {
        int group = first_[home.part] + home.id.patch;
        while (leaders_[group] != group) {
            leaders_[group] = leaders_[leaders_[group]];
            group = leaders_[group];
        }
        return group;
    }

private:
    std::array<int, 4> first_{};
    std::vector<int> leaders_;
};

} // namespace

void Block::list_portals(std::span<const Portal> portals, std::span<const int> groups) {
    if (portals.empty()) {
        return;
    }
    std::vector<int> patch_of(std::ranges::max(groups) + 1, -1);
    in_order_.reserve(portals.size());
    for (const int group : groups) {
        if (patch_of[group] < 0) {
            patch_of[group] = static_cast<int>(patches_.size());
            patches_.emplace_back();
        }
        in_order_.push_back({static_cast<std::uint16_t>(patch_of[group]), patches_[patch_of[group]].count++});
    }
    patches_.shrink_to_fit();
    std::uint16_t first = 0;
    for (BlockPatch& patch : patches_) {
        patch.first_portal = first;
        patch.width = static_cast<std::uint16_t>(padded_count(patch.count));
        first += patch.count;
    }
    portals_.resize(portals.size() + cost_lanes - 1, {.step = first_link_step});
    first_link_ = portal_count();
    for (int i = portal_count() - 1; i >= 0; --i) {
        const Portal each = portals[i];
        portals_[patches_[in_order_[i].patch].first_portal + in_order_[i].portal] = each;
        if (is_link(each.step)) {
            first_link_ = i;
        } else {
            const int side = each.step / 2;
            first_of_chunk_[side][(side % 2 == 0 ? each.y : each.x) >> chunk_shift] = static_cast<std::uint16_t>(i);
        }
    }
}

void Block::add_rows(BlockPatch& patch, int inner_nodes) {
    patch.first_cost = static_cast<std::uint32_t>(costs_.size());
    patch.row_length = static_cast<std::uint16_t>(patch.width + padded_count(inner_nodes));
    costs_.resize(costs_.size() + std::size_t{patch.count} * patch.row_length, coarse_far);
    if (&patch == &patches_.back()) {
        costs_.shrink_to_fit();
    }
}

Block::Block(const Parts& parts) : tier_(parts[0]->tier_ + 1), parts_(parts) {
    const std::vector<Homes> inner = pair_inner_crossings();
    JoinedPatches joined(parts);
    for (const Homes& crossing : inner) {
        joined.join(crossing[0], crossing[1]);
    }
    const std::vector<Home> outer = outer_portals();
    std::vector<Portal> portals;
    std::vector<int> groups;
    std::vector<std::vector<Homes>> homes_by_group(joined.size());
    for (const Home home : outer) {
        Portal& moved = portals.emplace_back(parts[home.part]->portal(home.id));
        moved.x = static_cast<std::uint8_t>(moved.x + part_offset(home.part, tier_).x);
        moved.y = static_cast<std::uint8_t>(moved.y + part_offset(home.part, tier_).y);
        homes_by_group[groups.emplace_back(joined.group_of(home))].push_back({home});
    }
    for (const Homes& crossing : inner) {
        homes_by_group[joined.group_of(crossing[0])].push_back(crossing);
    }
    list_portals(portals, groups);

    int part_portals = 0;
    for (int part = 0; part < 4; ++part) {
        first_node_[part] = static_cast<std::uint16_t>(part_portals);
        part_portals += parts[part]->portal_count();
    }
    nodes_.resize(part_portals + cost_lanes - 1);
    homes_.reserve(outer.size() + inner.size());
    for (std::size_t i = 0; i < outer.size(); ++i) {
        if (in_order_[i].portal == 0) {
            find_costs(patches_[in_order_[i].patch], homes_by_group[groups[i]]);
        }
    }
}

/// Each is found from the part to its west or north.
std::vector<Block::Homes> Block::pair_inner_crossings() const {
    std::vector<Homes> crossings;
    for (const auto& [part, side] : {std::pair{0, 0}, {2, 0}, {0, 1}, {1, 1}}) {
        const int other = part + 1 + side;
        for (const PortalId id : parts_[part]->in_order_) {
            if (const Portal theirs = parts_[part]->portal(id); theirs.step == 2 * side) {
                const PortalId twin = parts_[other]->twin_of_crossing(theirs, theirs.offset());
                crossings.push_back(
                    {Home{static_cast<std::uint16_t>(part), id}, Home{static_cast<std::uint16_t>(other), twin}});
            }
        }
    }
    return crossings;
}

/// In the order for `list_portals`.
std::vector<Block::Home> Block::outer_portals() const {
    std::vector<Home> homes;
    const auto take = [&](int part, auto wanted) {
        for (const PortalId id : parts_[part]->in_order_) {
            if (wanted(parts_[part]->portal(id).step)) {
                homes.push_back({static_cast<std::uint16_t>(part), id});
            }
        }
    };
    for (int side = 0; side < 4; ++side) {
        for (const int part : parts_along[side]) {
            take(part, [side](Direction step) { return step == 2 * side; });
        }
    }
    for (int part = 0; part < 4; ++part) {
        take(part, is_link);
    }
    return homes;
}

std::uint16_t& Block::node_at(Home home) {
    return nodes_[first_node_[home.part] + parts_[home.part]->patches_[home.id.patch].first_portal + home.id.portal];
}

/// `homes` has those of its portals, and then those of the crossings within it.
void Block::find_costs(BlockPatch& patch, std::span<const Homes> homes) {
    if (patch.count == 1) {
        // No route passes through a dead end.
        homes = homes.first(1);
    }
    patch.first_home = static_cast<std::uint16_t>(homes_.size());
    homes_.append_range(homes);
    const int inner = static_cast<int>(homes.size()) - patch.count;
    add_rows(patch, inner);
    if (patch.count == 1) {
        return;
    }
    std::vector<Home> all(std::from_range, homes | std::views::elements<0>);
    for (std::uint16_t portal = 0; portal < patch.count; ++portal) {
        node_at(homes[portal][0]) = portal;
    }
    for (int i = 0; i < inner; ++i) {
        for (const Home home : homes[patch.count + i]) {
            node_at(home) = static_cast<std::uint16_t>(patch.width + i);
        }
        all.push_back(homes[patch.count + i][1]);
    }
    const std::size_t length = patch.row_length;
    std::vector<Coarse> table(length * length, coarse_far);
    for (const Home home : all) {
        const BlockPatch& theirs = parts_[home.part]->patches_[home.id.patch];
        const Coarse* their_row = parts_[home.part]->row(theirs, home.id.portal);
        const std::uint16_t* nodes = nodes_of(home.part, theirs);
        Coarse* our_row = &table[node_at(home) * length];
        for (int to = 0; to < theirs.count; ++to) {
            our_row[nodes[to]] = std::min(our_row[nodes[to]], their_row[to]);
        }
    }
    run_vectorised([&] { close_over(table, patch.row_length, patch.width, patch.width + inner); });
    std::copy_n(table.data(), patch.count * length, row_to_fill(patch, 0));
}

PortalId Block::portal_of_link(Cell offset, Direction step) const {
    return *std::ranges::find_if(std::span(in_order_).subspan(first_link_),
                                 [&](PortalId id) { return portal(id).offset() == offset && portal(id).step == step; });
}

std::size_t Block::bytes() const {
    return sizeof(Block) + bytes_in(patches_) + bytes_in(in_order_) + bytes_in(portals_) + bytes_in(costs_) +
           bytes_in(nodes_) + bytes_in(homes_);
}

} // namespace croft
