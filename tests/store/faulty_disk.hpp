// While one exists, SQLite's files go through it. It can fail a chosen write or sync, or cut the power there: every
// file is then put back to what it held at its last sync, with or without some of the writes since.
#pragma once

#include <cstdint>
#include <memory>

namespace croft {

class FaultyDisk {
public:
    enum class Fault : std::uint8_t {
        full_once,
        full_for_good,
        power_cut,      ///< no write since the last sync lands
        torn_power_cut, ///< every other one does
    };

    /// The fault comes at this write, truncation, sync or deletion, counting from 0.
    FaultyDisk(Fault fault, int at);
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    /// Every database must have been closed.
    ~FaultyDisk();

    bool has_struck() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace croft
