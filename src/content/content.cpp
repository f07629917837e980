#include <croft/content/layers.hpp>
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>

#include <algorithm>
#include <ranges>

namespace croft {
namespace {

constexpr int max_terrains = 255;
constexpr int max_health = 1'000'000'000;
constexpr std::size_t longest_name = 60;

Keys joined(Keys keys, const Keys& more) {
    for (const std::string& key : more) {
        if (!std::ranges::contains(keys, key)) {
            keys.push_back(key);
        }
    }
    return keys;
}

template <class T>
std::vector<T> name_all(const Value& section, const Keys& keys, int most, const Keys& first) {
    std::vector<T> all;
    for (const Value& entry : section.members()) {
        if (entry.key().empty() || entry.key().size() > longest_name) {
            entry.fail(concat("a name is 1 to ", longest_name, " letters, unlike ", in_quotes(entry.key())));
        }
        if (std::ssize(all) == most) {
            entry.fail(concat(in_quotes(entry.key()), " is past the limit of ", most, " kinds of ", section.key()));
        }
        T& named = all.emplace_back();
        // Escaped and not refused, as a saved world must open whatever its kinds are called.
        named.name = printable(entry.key());
        named.keys = entry.allow(keys);
    }
    std::map<std::string_view, std::size_t> places;
    for (const std::string& name : first) {
        require(section.find(name) != nullptr && places.emplace(name, places.size()).second,
                "a numbered kind is missing, or is numbered twice");
    }
    std::ranges::stable_sort(all, {}, [&](const T& named) {
        const auto place = places.find(named.keys.key());
        return place != places.end() ? place->second : places.size();
    });
    return all;
}

/// As they are written in the content.
Keys names_of(const auto& all) {
    Keys names;
    for (const Named& named : all) {
        names.push_back(named.keys.key());
    }
    return names;
}

Form form_of(const Value& keys) {
    if (keys.find("stack") != nullptr) {
        return Form::item;
    }
    if (keys.find("ticks_per_cell") != nullptr) {
        return Form::creature;
    }
    if (keys.flag("site")) {
        return Form::site;
    }
    return keys.flag("floor") ? Form::floor : Form::fixture;
}

void keep_to(const Kind& kind, Form form, std::string_view described, const Keys& keys) {
    for (const std::string& key : keys) {
        if (const Value* value = kind.key(key); value != nullptr && kind.form != form) {
            value->fail(concat(in_quotes(key), " is for ", described, ", which ", in_quotes(kind.name), " is not"));
        }
    }
}

} // namespace

Result<Content> Content::from(std::span<const Value> layers, const ContentKeys& extra, const Numbering& first) {
    return catch_bad_input([&] { return Content(layers, extra, first); });
}

Keys Content::section_names(const ContentKeys& extra) {
    return joined({"thing", "terrain", "faction", "way", std::string(Presentation::section)}, extra.sections);
}

Content::Content(std::span<const Value> layers, const ContentKeys& extra, const Numbering& first)
    : keys_(extra), section_names_(section_names(extra)) {
    std::vector<Layer> all;
    for (const Value& layer : layers) {
        all.push_back({layer});
    }
    Value whole = merge_layers(std::move(all), extra);
    removed_ = whole.take(removed_entries);
    for (const std::string& name : section_names_) {
        sections_.push_back(whole.take(name));
    }
    hash_ = hash_state([&](Visitor& visit) {
        for (const std::string& name : section_names_) {
            if (name != Presentation::section || std::ranges::contains(extra.sections, name)) {
                section(name).visit_meaning(visit);
            }
        }
    });
    read_presentation();

    const Keys common{"letter", "colour", "sprite", "health", "drops", "move_cost"};
    const Keys thing{"stack",    "ticks_per_cell", "floor",   "site",  "blocks",  "door",
                     "moves_as", "team",           "carries", "works", "faction", "size"};
    kinds_ = name_all<Kind>(section("thing"), joined(joined(common, thing), extra.thing), max_kinds, first.kinds);
    terrains_ =
        name_all<TerrainKind>(section("terrain"), joined(joined(common, {"walk", "swim", "leaves"}), extra.terrain),
                              max_terrains, first.terrains);
    for (Kind& kind : kinds_) {
        kind.form = form_of(kind.keys);
        const KindId id = KindId::at(&kind - kinds_.data());
        by_name_[kind.keys.key()] = id;
        by_name_.try_emplace(kind.name, id);
    }
    for (TerrainKind& terrain : terrains_) {
        read_terrain(terrain);
        assign_letter(terrain, {.terrain = TerrainId::at(&terrain - terrains_.data())});
    }
    read_factions(first.factions);
    read_ways(first.ways);
    if (!lettered('.').terrain) {
        section("terrain").fail("one terrain must have the letter \".\": it is the bare ground");
    }
    for (TerrainKind& terrain : terrains_) {
        if (terrain.health > 0 && !terrain.leaves) {
            terrain.leaves = lettered('.').terrain;
        }
    }
    for (Kind& kind : kinds_) {
        read_kind(kind);
        assign_letter(kind, {lettered('.').terrain, KindId::at(&kind - kinds_.data())});
    }
}

void Content::read_named(Named& named) const {
    if (const Value* letter = named.keys.find("letter")) {
        const std::string text = letter->name();
        if (text.size() != 1 || text[0] <= ' ' || text[0] > '~') {
            letter->fail(concat("\"letter\" must be one visible ASCII character, not ", letter->shown()));
        }
        named.letter = text[0];
    }
    if (const Value* colour = named.keys.find("colour")) {
        named.colour = read_colour(colour->name(), *colour);
    }
    if (const Value* sprite = named.key("sprite")) {
        named.sprite = Shape::read(*sprite);
    }
    named.health = named.keys.number_or("health", 0, 1, max_health);
    if (const Value* drops = named.keys.find("drops")) {
        named.drops = amounts(*drops);
    }
}

void Content::read_kind(Kind& kind) const {
    read_named(kind);
    const Value& keys = kind.keys;
    keep_to(kind, Form::creature, "creatures (with \"ticks_per_cell\" and no \"stack\")",
            {"ticks_per_cell", "moves_as", "team", "carries", "works"});
    keep_to(kind, Form::fixture, "things that stand on a cell", {"blocks", "door"});
    keep_to(kind, kind.form == Form::floor ? Form::floor : Form::fixture, "floors and things that stand on a cell",
            {"move_cost"});
    keep_to(kind, Form::floor, "things with no \"stack\" or \"ticks_per_cell\"", {"floor"});

    if (kind.form == Form::site && kind.letter != 0) {
        keys.at("letter").fail("a site cannot be in a map's rows");
    }

    kind.stack = keys.number_or("stack", 1, 1, max_stack);
    if (keys.flag("door")) {
        kind.cover.barrier = Barrier::door;
    } else if (keys.flag("blocks")) {
        kind.cover.barrier = Barrier::wall;
    }
    if (const Value* cost = keys.find("move_cost")) {
        kind.cover.extra_cost = (kind.form == Form::floor ? cost->tenths(normal_cost / 2, normal_cost)
                                                          : cost->tenths(normal_cost, max_cost)) -
                                normal_cost;
    }
    kind.ticks_per_cell = keys.number_or("ticks_per_cell", 0, 1, 10'000);
    kind.team = keys.number_or("team", 0, 0, 255);
    kind.carries = keys.number_or("carries", 0, 0, max_stack);
    kind.works = keys.flag("works");
    kind.way = any_walker;
    if (const Value* way = keys.find("moves_as")) {
        kind.way = static_cast<Way>(way->choice("way of moving", ways_));
    } else if (kind.form == Form::creature) {
        kind.way = kind.works ? Way::colonist : Way::animal;
    }
    read_owner(kind);
    read_size(kind);
}

const Value* Content::engine_key(const Kind& kind, const std::string& key) const {
    return std::ranges::contains(keys_.thing, key) ? nullptr : kind.keys.find(key);
}

const Value& Content::engine_section(const std::string& name) const {
    static const Value empty;
    return std::ranges::contains(keys_.sections, name) ? empty : section(name);
}

void Content::read_presentation() {
    std::vector<Value> layers = keys_.presentation;
    layers.push_back(engine_section(std::string(Presentation::section)));
    presentation_ = Presentation::read(layers);
}

void Content::read_size(Kind& kind) const {
    const Value* size = engine_key(kind, "size");
    if (size == nullptr || size->is_false()) {
        return;
    }
    if (!size->is_list() || size->list().size() != 2) {
        size->fail(concat("\"size\" must be [width, height], not ", size->shown()));
    }
    kind.size = {size->list()[0].number(1, max_thing_side), size->list()[1].number(1, max_thing_side)};
    if (kind.is_large() && kind.form != Form::fixture && kind.form != Form::floor) {
        size->fail(concat("\"size\" is for floors and things that stand on the ground, which ", in_quotes(kind.name),
                          " is not"));
    }
    if (kind.is_large() && kind.letter != 0) {
        size->fail(
            concat("a letter stands for one cell, so ", in_quotes(kind.name), " cannot have both that and a size"));
    }
}

void Content::read_terrain(TerrainKind& terrain) const {
    read_named(terrain);
    const Value& keys = terrain.keys;
    const bool walk = keys.find("walk") == nullptr || keys.flag("walk");
    terrain.terrain.ways = static_cast<Ways>((walk ? land_ways : 0) | (keys.flag("swim") ? bit(Way::swimmer) : 0));
    if (const Value* cost = keys.find("move_cost")) {
        terrain.terrain.cost = cost->tenths(1, max_cost);
    }
    if (const Value* leaves = keys.find("leaves"); leaves != nullptr && terrain.health > 0) {
        terrain.leaves = TerrainId::at(leaves->choice("terrain", names_of(terrains_)));
    }
}

void Content::assign_letter(const Named& named, Lettered meaning) {
    if (named.letter == 0) {
        return;
    }
    if (const Lettered taken = lettered(named.letter); taken.terrain) {
        const std::string& owner = taken.kind ? (*this)[taken.kind].name : (*this)[taken.terrain].name;
        const Value& letter = named.keys.at("letter");
        letter.fail(concat("the letter ", letter.shown(), " is used by both ", in_quotes(owner), " and ",
                           in_quotes(named.name)));
    }
    by_letter_[named.letter] = meaning;
    if (named.letter >= 'a' && named.letter <= 'z') {
        by_letter_[named.letter - 'a' + 'A'] = meaning;
    }
}

void Content::require_form(const Value& key, const Kind& kind, Form form) {
    constexpr std::array forms{"items", "creatures", "things that stand on a cell", "floors", "sites"};
    if (kind.form != form) {
        key.fail(concat(in_quotes(key.key()), " is for ", forms.at(std::to_underlying(form)), ", and ",
                        in_quotes(kind.name), " is not one"));
    }
}

std::string Content::letters() const {
    std::string all;
    for (char letter = '!'; letter <= '~'; ++letter) {
        if (lettered(letter).terrain && (letter < 'a' || letter > 'z')) {
            if (!all.empty()) {
                all += ' ';
            }
            all += letter;
        }
    }
    return all;
}

const Value& Content::section(std::string_view name) const {
    return sections_.at(std::ranges::find(section_names_, name) - section_names_.begin());
}

KindId Content::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : KindId{};
}

Numbering Content::numbering() const {
    return {names_of(kinds_), names_of(terrains_),
            Keys(std::from_range, factions_ | std::views::transform(&Faction::name)), ways_};
}

std::string Content::as_toml() const {
    std::string toml;
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        for (const Value& member : sections_[i].members()) {
            toml += concat(toml_text(section_names_[i]), ".", toml_text(member.key()), " = ", member.as_toml(), "\n");
        }
    }
    for (const std::string& option : keys_.options) {
        toml += concat(toml_text(option), " = true\n");
    }
    if (!keys_.options.empty() && !std::ranges::contains(section_names_, amend_key)) {
        toml += concat(amend_key, " = true\n");
    }
    if (!removed_.members().empty()) {
        toml += concat(toml_text(removed_entries), " = ", removed_.as_toml(), "\n");
    }
    return toml;
}

const Value* Content::removal_of(std::string_view kind) const {
    const Value* kinds = removed_.find("thing");
    return kinds != nullptr ? kinds->find(kind) : nullptr;
}

KindId Content::kind_needed_by(std::string_view rule, std::string_view name) const {
    const KindId kind = find(name);
    if (!kind) {
        const Value* removal = removal_of(name);
        (removal != nullptr ? *removal : section("thing"))
            .fail(concat("the rule ", in_quotes(rule), " cannot do without the kind ", in_quotes(name)));
    }
    return kind;
}

KindId Content::kind_if_given(const Value& table, std::string_view key) const {
    const Value* name = table.find(key);
    return name != nullptr && !name->is_false() ? kind_of(*name) : KindId{};
}

KindId Content::kind_named(std::string_view name, const Value& where) const {
    const KindId kind = find(name);
    if (!kind) {
        where.fail(removal_of(name) != nullptr ? concat("the kind ", in_quotes(name), " has been removed")
                                               : unknown_name("kind", name, names_of(kinds_)));
    }
    return kind;
}

std::vector<Amount> Content::amounts(const Value& table) const {
    std::vector<Amount> all;
    for (const Value& member : table.members()) {
        const KindId kind = kind_named(member.key(), member);
        if ((*this)[kind].form != Form::item) {
            member.fail(concat(in_quotes(member.key()), " is not an item: it has no \"stack\""));
        }
        if (const int count = member.number(0, 10'000); count > 0) {
            all.push_back({kind, count});
        }
    }
    return all;
}

} // namespace croft
