// A rule is one part of a game: forestry, hauling, or one of yours. The engine runs whichever it is given.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/owned_text.hpp>

#include <functional>

namespace croft {

class Setup;

struct Rule {
    std::string name;
    /// Rules that it cannot do without. They must come before it in the list.
    Keys needs;
    /// What it adds to the content format, and TOML that is laid under the user's. Both hold even when the rule is
    /// left out, so that the same files load either way.
    ContentKeys keys;
    Text content;
    /// Called once for each new world, before anything is in it. It may throw BadInput about content.
    std::function<void(Setup&)> install;
    /// Raise it when saved state needs a `Setup::migration`.
    int version = 1;
};

using Rules = std::vector<Rule>;

ContentKeys content_keys(const Rules& rules);
/// The rules' own content, with `layers` over it.
Result<Content> content_for(const Rules& rules, std::span<const Value> layers = {}, const Numbering& first = {});
/// The same, with one layer of TOML, as a `WorldDef` takes it.
Result<std::shared_ptr<const Content>> content_from(const Rules& rules, std::string_view toml);

} // namespace croft
