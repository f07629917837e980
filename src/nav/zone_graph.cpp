#include "split_search.hpp"

#include <croft/nav/detail/zone_graph.hpp>

#include <utility>

namespace croft {

ZoneId ZoneGraph::new_zone() {
    if (unused_zones_.empty()) {
        unused_zones_.push_back(ZoneId::at(cells_in_.size()));
        cells_in_.push_back(0);
    }
    const ZoneId zone = unused_zones_.back();
    unused_zones_.pop_back();
    return zone;
}

void ZoneGraph::count(ZoneId zone, std::int64_t cells) {
    cells_in_[zone.index] += cells;
    if (cells_in_[zone.index] == 0) {
        unused_zones_.push_back(zone);
    }
}

GroupId ZoneGraph::add_group(ZoneId zone) {
    if (unused_groups_.empty()) {
        unused_groups_.push_back(GroupId::at(groups_.size()));
        groups_.emplace_back();
        zones_.emplace_back();
    }
    const GroupId group = unused_groups_.back();
    unused_groups_.pop_back();
    groups_[group.index] = {};
    zones_[group.index] = zone ? zone : new_zone();
    return group;
}

void ZoneGraph::add_cells(GroupId group, Cell at, int cells) {
    Group& own = groups_[group.index];
    own.chunks = {ChunkSet::of(at).corner, own.chunks.bits | ChunkSet::of(at).bits};
    own.cells += cells;
    count(zone(group), cells);
    if (own.cells == 0) {
        unused_groups_.push_back(group);
    }
}

void ZoneGraph::add_contacts(GroupId a, GroupId b, int pairs) {
    if (a == b) {
        return;
    }
    for (const auto& [from, to] : {std::pair{a, b}, {b, a}}) {
        std::vector<Contact>& contacts = groups_[from.index].contacts;
        auto contact = std::ranges::find(contacts, to, &Contact::to);
        if (contact == contacts.end()) {
            contact = contacts.insert(contact, {to});
        }
        contact->pairs += pairs;
        if (contact->pairs == 0) {
            contacts.erase(contact);
        }
    }
}

void ZoneGraph::label(GroupId group, ZoneId zone, std::vector<ChunkSet>& changed) {
    const Group& own = groups_[group.index];
    count(zone, own.cells);
    count(std::exchange(zones_[group.index], zone), -std::int64_t{own.cells});
    changed.push_back(own.chunks);
}

ZoneId ZoneGraph::join(std::span<const GroupId> groups, std::vector<ChunkSet>& changed) {
    if (groups.empty()) {
        return {};
    }
    const ZoneId largest = zone(std::ranges::max(groups, {}, [&](GroupId group) { return cells_in(zone(group)); }));
    std::vector<GroupId>& stack = queues_[0];
    for (stack.assign_range(groups); !stack.empty();) {
        const GroupId group = stack.back();
        stack.pop_back();
        if (zone(group) != largest) {
            label(group, largest, changed);
            std::ranges::transform(groups_[group.index].contacts, std::back_inserter(stack), &Contact::to);
        }
    }
    return largest;
}

bool ZoneGraph::split(std::span<const GroupId> groups, std::vector<ChunkSet>& changed) {
    const std::size_t before = changed.size();
    SplitSearch search(queues_, [this](GroupId group) -> std::uint32_t& { return groups_[group.index].visit; });
    std::ranges::for_each(groups, [&](GroupId group) { search.add_side(group); });
    search.run(
        [this](GroupId group, auto&& use) { std::ranges::for_each(groups_[group.index].contacts, use, &Contact::to); },
        [&] { return [&, fresh = new_zone()](GroupId group) { label(group, fresh, changed); }; });
    return changed.size() > before;
}

std::size_t ZoneGraph::bytes() const {
    std::size_t total =
        groups_.capacity() * (sizeof(Group) + sizeof(ZoneId)) + cells_in_.capacity() * sizeof(std::int64_t);
    for (const Group& group : groups_) {
        total += group.contacts.capacity() * sizeof(Contact);
    }
    return total;
}

} // namespace croft
