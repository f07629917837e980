// Kinds of thing and of terrain. Whatever is the same for every thing of a kind is stored here, once.
//
// The engine reads the keys that it needs itself. A rule declares its own keys, and reads them from `Kind::keys`.
#pragma once

#include <croft/content/presentation.hpp>
#include <croft/map/map.hpp>

#include <map>
#include <optional>

namespace croft {

/// Kinds are numbered in the order of their names, but those of a saved world keep the numbers that they had.
using KindId = Id<struct KindTag, std::uint16_t>;

inline constexpr int max_kinds = 32'000;
inline constexpr int max_stack = 60'000;
inline constexpr int max_thing_side = 32;
inline constexpr int max_ticks = 1'000'000'000;

struct Amount {
    KindId kind{};
    int count = 0;

    friend bool operator==(Amount, Amount) = default;
    void fields(auto& visit) {
        visit("kind", kind);
        visit("count", count);
    }
};

enum class Form : std::uint8_t {
    item,     ///< in stacks, any number to a cell, and can be held
    creature, ///< walks, one to a cell
    fixture,  ///< stands, one to a cell: a tree, a wall
    floor,    ///< lies under a fixture, one to a cell: grass, paving
    site,     ///< a plan for a cell, one to a cell, which is in the way of nothing: a blueprint
};

/// What kinds of thing and of terrain have in common.
struct Named {
    std::string name{};
    Value keys{};
    char letter = 0;                 ///< in the rows of a map, folded; 0 if it has none
    std::uint32_t colour = 0xc080c0; ///< 0xRRGGBB
    int health = 0;                  ///< 0 if it cannot be damaged
    std::vector<Amount> drops{};
    std::vector<Shape> sprite{};

    /// Null if it has no such key. `false` takes away a key that an earlier layer gave.
    const Value* key(std::string_view wanted) const {
        const Value* value = keys.find(wanted);
        return value != nullptr && !value->is_false() ? value : nullptr;
    }
};

struct Kind : Named {
    Form form = Form::fixture;
    int stack = 1;
    Cover cover{}; ///< what a fixture or a floor does to its cell
    int ticks_per_cell = 0;
    Way way = Way::colonist; ///< how a creature moves; for anything else, who must be able to stand where it lies
    int team = 0;
    int carries = 0;
    bool works = false;
    FactionId faction{}; ///< whose it is unless something says otherwise; none for what is wild
    Size size{1, 1};     ///< of a fixture or a floor, before it is turned

    bool is_large() const { return size.width > 1 || size.height > 1; }
};

struct TerrainKind : Named {
    Terrain terrain{};
    TerrainId leaves{}; ///< once it is mined out
};

struct Faction {
    std::string name{};
    std::uint32_t colour = 0xffffff; ///< 0xRRGGBB
};

/// A place where a rule's content names entries, so that the names can go when those entries are removed. It holds one
/// name, a list of them, or a table whose keys they are. It goes too when it is left with none.
struct Mention {
    /// Such as "thing.*.build.items", where a star stands for any name.
    std::string path{};
    /// Of the entries that it names.
    std::string section = "thing";
    /// The start of the path, such as "thing.*.build", if that goes when any of the names does.
    std::string needs_all{};
    /// The same, of what goes when none is left.
    std::string needs_one{};
    /// A key that the named entries must have. One that loses it through a removal counts as removed.
    std::string with_key{};
};

/// What rules add to the content format.
struct ContentKeys {
    Keys sections{}; ///< beside `thing` and `terrain`
    Keys thing{};
    Keys terrain{};
    std::vector<Mention> mentions{};
    /// Filled in by `content_keys`: see `Content::has_given_way`.
    Keys given_way{};
    /// Of `thing`, the keys that make a kind wild, so that it is nobody's unless something says otherwise.
    Keys wild{};
    /// The rules' own `presentation` sections, which `content_for` sets apart so that they are not saved with a world.
    std::vector<Value> presentation{};
    /// Those that are on: see `Rule::option`.
    Keys options{};
};

/// The names of kinds, in the order of their numbers.
struct Numbering {
    Keys kinds{};
    Keys terrains{};
    Keys factions{};
    Keys ways{};
};

class Content {
public:
    /// layers.hpp says how the layers are merged. Keys of a layer that are not sections are the caller's affair.
    static Result<Content> from(std::span<const Value> layers, const ContentKeys& extra, const Numbering& first = {});
    static Keys section_names(const ContentKeys& extra);

    std::span<const Kind> kinds() const { return kinds_; }
    const Kind& operator[](KindId kind) const { return kinds_.at(kind.index); }
    std::span<const TerrainKind> terrains() const { return terrains_; }
    const TerrainKind& operator[](TerrainId terrain) const { return terrains_[terrain.index]; }
    std::span<const Faction> factions() const { return factions_; }
    const Faction& operator[](FactionId faction) const { return factions_.at(faction.index); }
    /// None if there is no such faction.
    FactionId find_faction(std::string_view name) const;
    /// It throws BadInput.
    FactionId faction_of(const Value& name) const;
    // Both are mutual. Nobody has no friends and no enemies.
    bool are_friends(FactionId a, FactionId b) const { return a && (a == b || passage_.friends[a.index].contains(b)); }
    bool are_enemies(FactionId a, FactionId b) const { return a && passage_.enemies[a.index].contains(b); }

    /// The names of the plain ways of moving, by number.
    const Keys& ways() const { return ways_; }
    const Passage& passage() const { return passage_; }

    /// It is no part of `hash`.
    const Presentation& presentation() const { return presentation_; }

    /// A rule's own section; an empty table if no file has it.
    const Value& section(std::string_view name) const;

    /// Whether a user's rule has taken a section or a key, such as "need" or "thing.fuel", from the built-in rule that
    /// lists it in `GivesWay`. The built-in rule must then leave it unread.
    bool has_given_way(std::string_view name) const { return std::ranges::contains(keys_.given_way, name); }

    /// None if there is no such kind.
    KindId find(std::string_view name) const;
    /// These throw BadInput.
    KindId kind_named(std::string_view name, const Value& where) const;
    KindId kind_of(const Value& value) const { return kind_named(value.name(), value); }
    /// A kind of a rule's own, which content may change but not remove.
    KindId kind_needed_by(std::string_view rule, std::string_view name) const;
    /// The kind that a key of a table names; none if the key is left out, or is `false`.
    KindId kind_if_given(const Value& table, std::string_view key) const;
    /// A table such as `{ log = 1, stick = 2 }`, of items only.
    std::vector<Amount> amounts(const Value& table) const;

    /// What `read(value, kind)` makes of a key, for each kind that has it, by kind.
    template <class T>
    std::vector<std::optional<T>> read_each(std::string_view key, auto read) const {
        std::vector<std::optional<T>> all(kinds_.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (const Value* value = kinds_[i].key(key)) {
                all[i] = read(*value, kinds_[i]);
            }
        }
        return all;
    }

    /// The same, refusing the key on a kind of any other form.
    template <class T>
    std::vector<std::optional<T>> read_each(std::string_view key, Form form, auto read) const {
        return read_each<T>(key, [&](const Value& value, const Kind& kind) {
            require_form(value, kind, form);
            return read(value);
        });
    }
    /// It throws BadInput.
    static void require_form(const Value& key, const Kind& kind, Form form);

    /// What a letter in the rows of a map stands for: a terrain, and perhaps a thing on it.
    struct Lettered {
        TerrainId terrain{};
        KindId kind{};
    };
    /// The terrain is none if the letter is unknown. Case does not matter.
    Lettered lettered(char letter) const { return by_letter_[static_cast<unsigned char>(letter)]; }
    /// Every letter in use, for messages.
    std::string letters() const;

    /// All of it, as one layer that gives the same content.
    std::string as_toml() const;
    Numbering numbering() const;
    const ContentKeys& keys() const { return keys_; }
    std::uint64_t hash() const { return hash_; }

private:
    Content(std::span<const Value> layers, const ContentKeys& extra, const Numbering& first);
    /// Null if the kind has no such key, or if a rule has given the name a meaning of its own.
    const Value* engine_key(const Kind& kind, const std::string& key) const;
    /// Empty if a rule has given the name a meaning of its own.
    const Value& engine_section(const std::string& name) const;
    /// Null if the kind has not been removed.
    const Value* removal_of(std::string_view kind) const;
    void read_presentation();
    void read_factions(const Keys& first);
    void read_relations(FactionId faction, const Value& keys);
    void read_ways(const Keys& first);
    void read_way(Way way, const Value& keys);
    void read_owner(Kind& kind) const;
    void read_size(Kind& kind) const;
    void read_named(Named& named) const;
    void read_kind(Kind& kind) const;
    void read_terrain(TerrainKind& terrain) const;
    void assign_letter(const Named& named, Lettered meaning);

    ContentKeys keys_;
    std::vector<Value> sections_;
    Keys section_names_;
    Value removed_; ///< by section, the `false` that removed each entry
    std::vector<Kind> kinds_;
    std::map<std::string, KindId, std::less<>> by_name_;
    std::vector<TerrainKind> terrains_;
    std::vector<Faction> factions_;
    Keys ways_;
    Passage passage_;
    Presentation presentation_;
    std::array<Lettered, 256> by_letter_{};
    std::uint64_t hash_ = 0;
};

} // namespace croft
