// Messages as bytes. Whatever is decoded may come from anyone, and is refused unless it is well formed.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

/// Each message goes in a frame: its length in four bytes, high first, and then itself.
inline constexpr std::size_t longest_hello = 1024;
inline constexpr std::size_t longest_request = 1 << 16;
inline constexpr std::size_t longest_update = 1 << 25;

/// The client's first message, and the server's answer, in which only `refusal` is used. They are stored by name, so
/// that any two releases can tell each other which they are.
struct Hello {
    std::string release{};
    std::string secret{};
    std::string name{};
    std::uint64_t token = 0;
    std::string refusal{};
    std::string identity{}; ///< a secret by which this server knows the player again; it may be empty

    void fields(auto& visit) {
        visit("release", release);
        visit("secret", secret);
        visit("name", name);
        visit("token", token);
        visit("refusal", refusal);
        visit("identity", identity);
    }
};

Bytes encode(Hello hello);
Bytes encode(Request request);
Result<Hello> decode_hello(std::span<const std::byte> bytes);
Result<Request> decode_request(std::span<const std::byte> bytes);
/// Of one that has been unpacked.
Result<Update> decode_update(std::span<const std::byte> bytes);

/// The updates of one connection are one zstd stream, so each is packed with the help of those before it.
class UpdatePacker {
public:
    UpdatePacker();
    Bytes pack(Update update);

private:
    std::shared_ptr<void> stream_;
};

class UpdateUnpacker {
public:
    UpdateUnpacker();
    Result<Update> unpack(std::span<const std::byte> bytes);

private:
    std::shared_ptr<void> stream_;
};

} // namespace croft
