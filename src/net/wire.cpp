#include <croft/net/client.hpp>
#include <croft/net/wire.hpp>

#include <zstd.h>

#include <ranges>

namespace croft {
namespace {

constexpr int window_bits = 17;
constexpr std::string_view invite_prefix = "croft1:";
constexpr std::size_t secret_length = 32;

template <class Message>
Result<Message> decoded(const std::function<void(const Visit&)>& read) try {
    Message message;
    read([&](Visitor& visit) {
        visit.bound<Barrier>(std::to_underlying(Barrier::locked_door) + 1);
        // With room for an area that overhangs the map, and none for sums to overflow.
        visit.bound_cells({{-max_map_side, -max_map_side}, {2 * max_map_side, 2 * max_map_side}});
        message.fields(visit);
    });
    return message;
} catch (const std::logic_error&) {
    return refuse("a message is not well formed");
}

bool is_hex(std::string_view text, std::size_t length) {
    return text.size() == length && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_host(std::string_view text) {
    return !text.empty() &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:%") == std::string_view::npos;
}

} // namespace

Bytes encode(Hello hello) {
    return write_named([&](Visitor& visit) { hello.fields(visit); });
}

Bytes encode(Request request) {
    return write_state([&](Visitor& visit) { request.fields(visit); });
}

Result<Hello> decode_hello(std::span<const std::byte> bytes) {
    return decoded<Hello>([&](const Visit& visit) { NamedState(bytes).read(visit); });
}

Result<Request> decode_request(std::span<const std::byte> bytes) {
    return decoded<Request>([&](const Visit& visit) { read_state(bytes, visit); });
}

Result<Update> decode_update(std::span<const std::byte> bytes) {
    return decoded<Update>([&](const Visit& visit) { read_state(bytes, visit); });
}

UpdatePacker::UpdatePacker() : stream_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    ZSTD_CCtx_setParameter(static_cast<ZSTD_CCtx*>(stream_.get()), ZSTD_c_windowLog, window_bits);
    ZSTD_CCtx_setParameter(static_cast<ZSTD_CCtx*>(stream_.get()), ZSTD_c_hashLog, window_bits - 3);
}

Bytes UpdatePacker::pack(Update update) {
    const Bytes plain = write_state([&](Visitor& visit) { update.fields(visit); });
    Bytes packed(ZSTD_compressBound(plain.size()) + 32);
    ZSTD_inBuffer in{plain.data(), plain.size(), 0};
    ZSTD_outBuffer out{packed.data(), packed.size(), 0};
    require(ZSTD_compressStream2(static_cast<ZSTD_CCtx*>(stream_.get()), &out, &in, ZSTD_e_flush) == 0,
            "an update could not be packed");
    packed.resize(out.pos);
    return packed;
}

UpdateUnpacker::UpdateUnpacker() : stream_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    ZSTD_DCtx_setParameter(static_cast<ZSTD_DCtx*>(stream_.get()), ZSTD_d_windowLogMax, window_bits);
}

Result<Update> UpdateUnpacker::unpack(std::span<const std::byte> bytes) {
    Bytes plain;
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    ZSTD_outBuffer out{};
    while (in.pos < in.size || out.pos == plain.size()) {
        if (out.pos == plain.size()) {
            plain.resize(std::max<std::size_t>(2 * plain.size(), 1024));
        }
        out = {plain.data(), plain.size(), out.pos};
        if (plain.size() > longest_update ||
            ZSTD_isError(ZSTD_decompressStream(static_cast<ZSTD_DCtx*>(stream_.get()), &out, &in)) != 0) {
            return refuse("an update does not unpack, or is past the limit");
        }
    }
    return decode_update(std::span(plain).first(out.pos));
}

Result<Invite> Invite::parse(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) {
        text.remove_prefix(3);
    }
    std::string rest = folded(text);
    if (rest.starts_with("invite:")) {
        rest = std::string(trimmed(rest.substr(7)));
    }
    const auto take_last = [&] {
        const std::size_t colon = rest.rfind(':');
        std::string part = rest.substr(colon + 1);
        rest.resize(colon == std::string::npos ? 0 : colon);
        return part;
    };
    const bool known = rest.starts_with(invite_prefix);
    Invite invite;
    invite.secret = take_last();
    invite.fingerprint = take_last();
    const std::string port = take_last();
    invite.port = static_cast<int>(whole_number(port).value_or(0));
    Keys hosts;
    for (const auto part :
         std::string_view(rest).substr(std::min(rest.size(), invite_prefix.size())) | std::views::split(',')) {
        hosts.emplace_back(std::string_view(part));
    }
    if (!known || !is_hex(invite.secret, secret_length) || !is_hex(invite.fingerprint, 64) ||
        to_text(invite.port) != port || invite.port < 1 || invite.port > 65535 || hosts.empty() ||
        hosts.size() > most_hosts || !std::ranges::all_of(hosts, is_host)) {
        return refuse(concat("that is not a whole invite: one is a single word that begins \"", invite_prefix, "\""));
    }
    invite.host = hosts.front();
    invite.other_hosts.assign(hosts.begin() + 1, hosts.end());
    return invite;
}

std::string Invite::text() const {
    std::string word = concat(invite_prefix, host);
    for (const std::string& other : other_hosts) {
        word += "," + other;
    }
    return concat(word, ":", port, ":", fingerprint, ":", secret);
}

Keys Invite::hosts() const {
    Keys all{host};
    all.append_range(other_hosts);
    return all;
}

bool Invite::may_be_in(std::string_view text) {
    const std::string lower = folded(text);
    for (std::size_t colon = lower.find(':'); colon != std::string::npos; colon = lower.find(':', colon + 1)) {
        const std::string_view before = std::string_view(lower).substr(0, colon + 1);
        const std::string_view after = std::string_view(lower).substr(colon + 1);
        if ((before.ends_with(invite_prefix) && is_host(after.substr(0, 1))) ||
            is_hex(after.substr(0, secret_length), secret_length)) {
            return true;
        }
    }
    return false;
}

} // namespace croft
