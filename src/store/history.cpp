#include "history.hpp"

#include <random>

namespace croft {
namespace {

std::uint64_t checksum_seed(Position position) {
    return scramble(position.tick) + position.commands;
}

} // namespace

std::int64_t checksum(std::span<const std::byte> bytes, Position position) {
    return static_cast<std::int64_t>(hash_bytes(bytes, checksum_seed(position)));
}

std::int64_t checksum(const Pieces& pieces, Position position) {
    return static_cast<std::int64_t>(hash_pieces(pieces, checksum_seed(position)));
}

JournalEntry JournalEntry::of(Position position, const Command& command) {
    const Bytes bytes = write_named([&](Visitor& visit) { const_cast<Command&>(command).fields(visit); });
    return {position.tick, bytes, croft::checksum(bytes, position)};
}

History History::of_a_new_world() {
    std::random_device source;
    return {.identity = std::uniform_int_distribution<std::int64_t>()(source)};
}

bool History::leads_on_from(Position position) const {
    return position.commands >= 0 &&
           std::distance(journal.upper_bound(position.commands), journal.end()) == end.commands - position.commands;
}

std::deque<std::pair<Tick, Command>> History::commands_after(Position position) const {
    std::deque<std::pair<Tick, Command>> all;
    while (position.commands < end.commands) {
        const auto next = journal.find(position.commands + 1);
        if (next == journal.end() || next->second.tick < position.tick) {
            throw BadInput({concat("it is damaged: the journal is broken after command ", position.commands)});
        }
        position = {next->second.tick, next->first};
        NamedState(next->second.command).read([&](Visitor& visit) {
            all.emplace_back(position.tick, Command{}).second.fields(visit);
        });
    }
    return all;
}

bool History::includes(const History& other) const {
    if (other.identity != identity || !other.end_is_known || other.end.commands > end.commands) {
        return false;
    }
    for (const auto& [sequence, entry] : other.journal) {
        const auto own = journal.find(sequence);
        if (own == journal.end() || own->second.checksum != entry.checksum) {
            return false;
        }
    }
    // A copy that ran past the next command without it is no longer this world's past.
    const auto next = journal.upper_bound(other.end.commands);
    return other.end.tick <= (next != journal.end() ? next->second.tick : end.tick);
}

void Contents::add(Position position, Snapshot snapshot) {
    std::erase_if(snapshots, [&](const StoredSnapshot& stored) { return stored.position >= position; });
    hashes.erase(hashes.upper_bound(position), hashes.end());
    hashes[position] = snapshot.hash;
    snapshots.push_back({position, joined(std::move(snapshot.packed))});
    history.origin = checksum(snapshots.front().packed, snapshots.front().position);
}

void Contents::drop_stranded_snapshots() {
    std::erase_if(snapshots, [&](const StoredSnapshot& stored) { return !history.leads_on_from(stored.position); });
}

} // namespace croft
