// Laying content over content.
//
// A layer is a table of sections, a section a table of entries, and most entries are tables of keys. A layer adds
// entries to those before it, or replaces the keys that it names, each whole. `false` in place of an entry removes it,
// with all that the earlier rules' layers say of it. What a user's layer says of it stays, to be refused at its line.
#pragma once

#include <croft/content/content.hpp>

namespace croft {

struct Layer {
    enum class Source : std::uint8_t { user, rule, built_in };

    Value table{};
    Source source = Source::user;
};

/// Under this key a merged layer lists what it has removed, so that it removes the same from whatever it is laid over.
inline constexpr std::string_view removed_entries = "removed entries";

/// A layer that has this as `true` changes the entries that give way, where another would replace them whole.
inline constexpr std::string_view amend_key = "amend";

/// One layer that says what they all do, and has every section. Each value keeps its file and line. The entries in
/// `giving_way`, such as "thing.stairs", are taken out of the built-in layers if any other layer has them, and lose
/// their letter if any other entry has it. It throws BadInput.
Value merge_layers(std::vector<Layer> layers, const ContentKeys& keys, const Keys& giving_way = {});

} // namespace croft
