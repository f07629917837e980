#include "keys.hpp"

#include <croft/content/value.hpp>
#include <croft/core/system.hpp>
#include <croft/core/text.hpp>

#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509.h>

#include <filesystem>
#include <iterator>
#include <sstream>

namespace croft {
namespace {

std::string in_hex(std::span<const unsigned char> bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
    return text;
}

std::string pem_of(const std::function<int(BIO*)>& write) {
    const std::unique_ptr<BIO, int (*)(BIO*)> memory(BIO_new(BIO_s_mem()), BIO_free);
    require(write(memory.get()) == 1, "a key could not be written out");
    char* first = nullptr;
    const long length = BIO_get_mem_data(memory.get(), &first);
    return {first, static_cast<std::size_t>(length)};
}

Keys read_passes(const Value& file, std::string_view key) {
    Keys passes;
    if (const Value* lines = file.find(key)) {
        std::istringstream words(lines->text());
        passes.assign(std::istream_iterator<std::string>(words), {});
    }
    return passes;
}

std::string passes_as_toml(const Keys& passes) {
    std::string text = "'''\n";
    for (const std::string& pass : passes) {
        text += pass + "\n";
    }
    return text + "'''";
}

Placements read_placements(const Value& file) {
    Placements placements;
    if (const Value* newcomers = file.find("newcomers")) {
        placements.newcomers = newcomers->name();
    }
    if (const Value* players = file.find("factions")) {
        for (const Value& player : players->members()) {
            placements.players[player.key()] = player.name();
        }
    }
    return placements;
}

std::string placements_as_toml(const Placements& placements) {
    std::string text = concat("newcomers = ", toml_text(placements.newcomers), "\n[factions]\n");
    for (const auto& [identity, faction] : placements.players) {
        text += concat(toml_text(identity), " = ", toml_text(faction), "\n");
    }
    return text;
}

} // namespace

/// Clients know the certificate by its fingerprint, and look at neither its name nor its dates.
ServerKeys ServerKeys::make() {
    const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"),
                                                             EVP_PKEY_free);
    const std::unique_ptr<X509, void (*)(X509*)> certificate(X509_new(), X509_free);
    X509* made = certificate.get();
    require(key && made != nullptr, "a key could not be made");
    X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                               reinterpret_cast<const unsigned char*>("croft"), -1, -1, 0);
    X509_set_issuer_name(made, X509_get_subject_name(made));
    ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
    X509_gmtime_adj(X509_getm_notBefore(made), 0);
    ASN1_TIME_set_string_X509(X509_getm_notAfter(made), "99991231235959Z");
    require(X509_set_pubkey(made, key.get()) == 1 && X509_sign(made, key.get(), nullptr) > 0,
            "a certificate could not be made");
    return {
        pem_of([&](BIO* to) { return PEM_write_bio_PrivateKey(to, key.get(), nullptr, nullptr, 0, nullptr, nullptr); }),
        pem_of([&](BIO* to) { return PEM_write_bio_X509(to, made); }), new_secret(), new_secret()};
}

std::string ServerKeys::fingerprint() const {
    const std::unique_ptr<BIO, int (*)(BIO*)> memory(BIO_new_mem_buf(certificate.c_str(), -1), BIO_free);
    const std::unique_ptr<X509, void (*)(X509*)> read(PEM_read_bio_X509(memory.get(), nullptr, nullptr, nullptr),
                                                      X509_free);
    return fingerprint_of(read.get());
}

std::string new_secret() {
    std::array<unsigned char, 16> bytes{};
    require(RAND_bytes(bytes.data(), bytes.size()) == 1, "the system has no random numbers");
    return in_hex(bytes);
}

std::uint64_t random_token() {
    return std::stoull(new_secret().substr(0, 16), nullptr, 16);
}

std::string pass_of(const std::string& secret, std::uint64_t token) {
    return digest_of(concat(secret, ":", token));
}

std::string digest_of(const std::string& text) {
    std::array<unsigned char, 32> digest{};
    require(EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_sha256(), nullptr) == 1,
            "a hash could not be made");
    return in_hex(digest);
}

bool is_same_secret(const std::string& a, const std::string& b) {
    return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string fingerprint_of(const x509_st* certificate) {
    std::array<unsigned char, 32> digest{};
    return certificate != nullptr && X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) == 1
               ? in_hex(digest)
               : "";
}

ServerKeys ServerKeys::read(const std::string& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return make();
    }
    const auto keys = catch_bad_input([&] {
        const Value file = or_throw(Value::read(path));
        return ServerKeys{file.at("key").text(),
                          file.at("certificate").text(),
                          file.at("player_secret").name(),
                          file.at("admin_secret").name(),
                          file.at("port").number(0, 65535),
                          read_passes(file, "player_passes"),
                          read_passes(file, "admin_passes"),
                          read_placements(file)};
    });
    // The reader's own message might quote a secret.
    if (!keys || keys->player_secret.size() != new_secret().size() ||
        keys->admin_secret.size() != new_secret().size()) {
        throw BadInput({"it cannot be read as a server's keys; if it is removed, new keys and invites are made", path});
    }
    return *keys;
}

void ServerKeys::write(const std::string& path) const {
    write_private_file(path, concat("# Keep this to yourself: it is the server's identity, and its invites' secrets.\n",
                                    "port = ", port, "\nplayer_secret = ", toml_text(player_secret),
                                    "\nadmin_secret = ", toml_text(admin_secret),
                                    "\nplayer_passes = ", passes_as_toml(player_passes),
                                    "\nadmin_passes = ", passes_as_toml(admin_passes), "\nkey = '''\n", key,
                                    "'''\ncertificate = '''\n", certificate, "'''\n", placements_as_toml(placements)));
}

} // namespace croft
