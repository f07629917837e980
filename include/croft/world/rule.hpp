// A rule is one part of a game: forestry, hauling, or one of yours. The engine runs whichever it is given.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/owned_text.hpp>

#include <functional>

namespace croft {

class Setup;

/// The names of a built-in rule that are newer than release 0.1.0. Users may have chosen the same ones, and theirs win.
struct GivesWay {
    /// If another rule has its name, it goes by "croft.NAME".
    bool name = false;
    /// If another rule declares one of these, the built-in content loses it, and `Content::has_given_way` says so.
    Keys sections{};
    Keys thing_keys{};
    Keys terrain_keys{};
    /// Such as "thing.stairs". Other content that names one replaces it whole, and may take its letter.
    Keys entries{};
    /// If another rule has an order of its own with one of these verbs, the built-in order is left out.
    Keys verbs{};
    /// These states, components and random streams are saved as "croft:NAME", which leaves NAME free.
    Keys states{};
};

struct Rule {
    std::string name{};
    /// Rules that it cannot do without. They are installed before it, wherever they are in the list.
    Keys needs{};
    /// What it adds to the content format, and TOML that is laid under the user's. Both hold even when the rule is
    /// left out, so that the same files load either way. What the TOML has under `with.RULE` holds only if that rule is
    /// in the list too.
    ContentKeys keys{};
    Text content{};
    /// Called once for each new world, before anything is in it. It may throw BadInput about content.
    std::function<void(Setup&)> install{};
    /// Raise it when saved state needs a `Setup::migration`.
    int version = 1;
    /// Rules that are installed before it if they are in the list.
    Keys after{};
    GivesWay gives_way{};
    /// Its place in `builtin_rules()`, from 1; 0 for any other rule.
    int built_in_place = 0;
    /// If not empty, such as "story", neither the rule nor its content is in a world unless the scenario has
    /// `story = true`. All its names give way, and it is left out where a rule that it needs is.
    std::string option{};
    /// Whether its option is on whatever the content says: see `with_options`.
    bool is_chosen = false;
};

using Rules = std::vector<Rule>;

/// The rules in the order in which they are installed and their content is laid, under the names that they go by. Each
/// comes after its `needs` and its `after`, and the built-in ones are in their own order. Otherwise a rule stays after
/// those that it followed. It refuses a cycle, and two rules with one name.
Result<Rules> sorted_rules(Rules rules);

/// The options that the rules have, less any whose name a rule has taken for a section.
Keys options_of(const Rules& rules);
/// The same rules, with each option on that a layer has as `true`. A saved world that is opened with them has it turned
/// on. It throws BadInput.
Rules with_options(Rules rules, std::span<const Value> layers);
/// What a file of content can have at its top: the sections, the options, and `amend`.
Keys top_level_keys(const Rules& rules);

ContentKeys content_keys(const Rules& listed);
/// The rules' own content and `layers`, merged into one layer but not read as kinds.
Result<Value> merged_content(const Rules& rules, std::span<const Value> layers = {});
/// What the rules alone declare, for a menu or a command that has no world yet.
Result<Presentation> presentation_for(const Rules& rules);
/// The rules' own content, with `layers` over it.
Result<Content> content_for(const Rules& rules, std::span<const Value> layers = {}, const Numbering& first = {});
/// The same, with one layer of TOML, as a `WorldDef` takes it.
Result<std::shared_ptr<const Content>> content_from(const Rules& rules, std::string_view toml);

} // namespace croft
