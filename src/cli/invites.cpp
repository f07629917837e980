#include "commands.hpp"

#include <croft/core/system.hpp>
#include <croft/core/text_file.hpp>
#include <croft/net/client.hpp>

#include <iostream>

namespace croft {
namespace {

std::string invite_from_file(const std::string& path) {
    auto text = read_text(path);
    if (!text && Invite::may_be_in(path)) {
        throw BadInput({"--invite-file takes the name of a file that holds the invite, not the invite itself"});
    }
    const auto invite = Invite::parse(or_throw(std::move(text)));
    if (!invite) {
        throw BadInput({"it must hold one whole invite and nothing else", path});
    }
    return invite->text();
}

/// The first line that is not blank.
std::string invite_from_input(Console console) {
    if (errors_go_to_a_terminal()) {
        console.err << "Paste the invite: " << std::flush;
    }
    std::array<char, 4096> line{};
    while (std::cin.getline(line.data(), line.size()) || std::cin.gcount() > 0) {
        const std::string_view text = trimmed(line.data());
        if (!text.empty() && text != "\xef\xbb\xbf") {
            return or_throw(Invite::parse(text)).text();
        }
    }
    throw BadInput({"there is no invite: give --invite-file FILE, or the invite on the standard input"});
}

} // namespace

std::string read_invite(const JoinOptions& options, Console console) {
    if (!options.invite.empty()) {
        return or_throw(Invite::parse(options.invite)).text();
    }
    if (!options.invite_file.empty()) {
        return invite_from_file(options.invite_file);
    }
    return invite_from_input(console);
}

} // namespace croft
