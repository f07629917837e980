#include "addresses.hpp"

#include <croft/net/client.hpp>

#ifdef _WIN32
#define NOMINMAX
#include <ws2tcpip.h>
#else
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#endif

namespace croft {
namespace {

void add_address(const sockaddr& address, Keys& addresses) {
    std::array<char, NI_MAXHOST> text{};
    const socklen_t size = address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
    if ((address.sa_family == AF_INET || address.sa_family == AF_INET6) &&
        getnameinfo(&address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0) {
        addresses.emplace_back(text.data());
    }
}

bool is_ip6(const std::string& address) {
    return address.contains(':');
}

/// Loopback and link-local addresses, which another machine would take for its own or could not route.
bool is_local(const std::string& address) {
    return address.starts_with("127.") || address.starts_with("169.254.") || address == "::1" ||
           address.starts_with("fe80:");
}

} // namespace

Keys machine_addresses() {
    Keys addresses;
#ifdef _WIN32
    if (addrinfo* first = nullptr; getaddrinfo("", nullptr, nullptr, &first) == 0) {
        for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
            add_address(*each->ai_addr, addresses);
        }
        freeaddrinfo(first);
    }
#else
    if (ifaddrs* first = nullptr; getifaddrs(&first) == 0) {
        for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
            if (each->ifa_addr != nullptr && (each->ifa_flags & IFF_RUNNING) != 0) {
                add_address(*each->ifa_addr, addresses);
            }
        }
        freeifaddrs(first);
    }
#endif
    return addresses;
}

Keys addresses_to_share(Keys addresses, Families families) {
    std::ranges::stable_sort(addresses, {}, is_ip6);
    Keys shared;
    for (const std::string& address : addresses) {
        if (!is_local(address) && (families == Families::ip4_and_ip6 || !is_ip6(address)) &&
            !std::ranges::contains(shared, address) && shared.size() < Invite::most_hosts) {
            shared.push_back(address);
        }
    }
    return shared;
}

} // namespace croft
