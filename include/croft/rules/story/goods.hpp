// Paying with things and being given them, and what their quality is worth.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

namespace croft {

/// How well a thing does its job, and what it fetches, as a percentage of what a plain one does.
int percent_for_quality(int quality);

/// Stacks of a faction's own that lie on the map and are not forbidden, with the units to take from each. None if they
/// do not come to the amount.
std::optional<std::vector<std::pair<ThingId, int>>> find_goods(const World& world, FactionId faction, Amount amount);
/// By the totals, and so counting what is in people's hands too. It makes no search.
bool seems_to_have(const World& world, FactionId faction, std::span<const Amount> amounts);
/// All of them, or else none.
Result<> take_goods(World& world, FactionId faction, std::span<const Amount> amounts, Cause cause);
/// Items and creatures, on and round a cell. A creature that is wild stays nobody's.
void give_goods(World& world, FactionId faction, std::span<const Amount> amounts, Cell cell, Cause cause);
/// Makes one thing on the nearest free cell that can be walked straight to. None if there is no such cell close by.
ThingId put_beside(World& world, KindId kind, Cell cell, FactionId owner, Cause cause);

/// Like `Content::amounts`, of items or creatures. The key may be left out. It throws BadInput.
std::vector<Amount> read_goods(const Content& content, const Value& table, std::string_view key);
/// "3 log, 2 sheep".
std::string describe_goods(const Content& content, std::span<const Amount> amounts);

} // namespace croft
