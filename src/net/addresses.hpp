// Where others can reach this machine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace croft {

enum class Families : std::uint8_t { ip4, ip4_and_ip6 };

/// Of every network interface that is up, as numbers.
std::vector<std::string> machine_addresses();
/// Those that mean something to another machine, IPv4 first, and no more than an invite holds.
std::vector<std::string> addresses_to_share(std::vector<std::string> addresses, Families families);

} // namespace croft
