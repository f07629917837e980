#include "declaration.hpp"
#include "interface_sections.hpp"

namespace croft {
namespace {

using Place = Presentation::Place;

Presentation::Game read_game(const Value& table) {
    const Declaration keys(table, {"title", "tagline", "person", "group", "run", "serve", "stored", "pause_setting",
                                   "first_hour", "opens_at"});
    const Value* opens_at = keys.find("opens_at");
    const Presentation::Game usual;
    return {.title = keys.words("title", usual.title),
            .tagline = keys.words("tagline"),
            .person = keys.words("person", usual.person),
            .group = keys.words("group", usual.group),
            .run = keys.name("run"),
            .serve = keys.name("serve"),
            .stored = keys.name("stored"),
            .pause_setting = keys.words("pause_setting", usual.pause_setting),
            .first_hour = keys.number("first_hour", 0, 23).value_or(0),
            .opens_at = opens_at != nullptr ? std::optional(opens_at->cell()) : std::nullopt};
}

Presentation::Controls read_controls(const Value& table) {
    const Declaration keys(table, {"walk", "let_go", "click", "right_click", "reach", "set_priority", "help", "rename",
                                   "set_schedule", "keep_to", "stamp"});
    return {.walk = keys.name("walk"),
            .let_go = keys.name("let_go"),
            .click = keys.name("click"),
            .right_click = keys.name("right_click"),
            .reach = keys.name("reach"),
            .set_priority = keys.name("set_priority"),
            .help = keys.words("help"),
            .rename = keys.name("rename"),
            .set_schedule = keys.name("set_schedule"),
            .keep_to = keys.name("keep_to"),
            .stamp = keys.name("stamp")};
}

Presentation::Gauge read_gauge(const Value& table) {
    const Declaration keys(table, {"reads", "then", "warn_above", "warn_below", "effect", "in_bar", "hidden"});
    Presentation::Gauge gauge{keys.words("reads"), keys.words("then"), keys.number("warn_above", 0, 100),
                              keys.number("warn_below", 0, 100)};
    if (const Value* effect = keys.find("effect")) {
        gauge.effect = static_cast<Presentation::Gauge::Effect>(
            effect->choice("effect", {"none", "size", "wilt", "decay", "flames", "ghost", "barred"}));
    }
    gauge.in_bar = keys.flag("in_bar");
    gauge.hidden = keys.flag("hidden");
    return gauge;
}

Presentation::Mark read_mark(const Value& table) {
    const Declaration keys(table, {"sign", "pattern", "ground", "fill", "edge", "strength", "withdrawn_by", "begun"});
    return {keys.picture("sign"),      keys.picture("pattern"),
            keys.colour("ground"),     keys.colour("fill"),
            keys.colour("edge"),       keys.number("strength", 0, 100).value_or(Presentation::Mark{}.strength),
            keys.name("withdrawn_by"), keys.flag("begun")};
}

Presentation::Alert read_alert(const Value& table) {
    const Declaration keys(table, {"severity", "pauses", "many"});
    const Value* severity = keys.find("severity");
    return {.alarming = severity == nullptr || severity->choice("severity", {"alarm", "news"}) == 0,
            .pauses = keys.flag("pauses"),
            .many = keys.words("many")};
}

Presentation::Thing read_thing_look(const Value& table) {
    const Declaration keys(
        table, {"sprite", "young", "person", "joins", "flames", "lain_in", "autumn", "winter", "unseen_in_hand"});
    return {keys.picture("sprite"), keys.picture("young"),  keys.flag("person"),
            keys.flag("joins"),     keys.flag("flames"),    keys.flag("lain_in"),
            keys.picture("autumn"), keys.picture("winter"), keys.flag("unseen_in_hand")};
}

Presentation::Picture read_terrain_look(const Value& table) {
    return Declaration(table, {"sprite"}).picture("sprite");
}

Presentation::Action read_action_look(const Value& table) {
    const Declaration keys(table, {"sign", "lying"});
    return {keys.picture("sign"), keys.flag("lying")};
}

Place place_among(const Value& name, std::initializer_list<std::pair<const char*, Place>> places) {
    Keys names;
    for (const auto& place : places) {
        names.emplace_back(place.first);
    }
    return std::span(places)[name.choice("way of showing it", names)].second;
}

Presentation::Reading read_condition(const Value& table) {
    return {place_among(table.allow({"shown_as"}).at("shown_as"), {{"developer", Place::developer},
                                                                   {"clock", Place::clock},
                                                                   {"heading", Place::heading},
                                                                   {"text", Place::text},
                                                                   {"aside", Place::aside},
                                                                   {"line", Place::line}})};
}

Presentation::Reading read_level(const Value& table) {
    const Declaration keys(table, {"shown_as", "title", "text"});
    return {place_among(table.at("shown_as"), {{"developer", Place::developer},
                                               {"line", Place::line},
                                               {"bar", Place::bar},
                                               {"darkness", Place::darkness},
                                               {"downpour", Place::downpour},
                                               {"whiteness", Place::whiteness},
                                               {"season", Place::season},
                                               {"ending", Place::ending}}),
            keys.words("title", "The game is over"), keys.words("text")};
}

Presentation::Picker read_picker(const Value& table) {
    const Declaration keys(table, {"kinds_of", "order", "number"});
    return {printable(table.at("kinds_of").name()), keys.name("order"),
            keys.number("number", 0, 1'000'000).value_or(1)};
}

} // namespace

Presentation Presentation::read(std::span<const Value> layers) {
    Value declared;
    for (const Value& layer : layers) {
        declared.overlay(layer, 2);
    }
    declared.allow({"game",   "controls", "toolbar", "map",          "new_game",   "gauge",     "mark",
                    "event",  "thing",    "key",     "terrain",      "action",     "condition", "level",
                    "picker", "alert",    "tool",    "choice",       "work_group", "hour",      "about",
                    "words",  "pronoun",  "sound",   "title_picture"});
    const Declaration toolbar(part_of(declared, "toolbar"), {"keys", "usual", "categories"});
    const Declaration map(part_of(declared, "map"), {"indoors", "barriers", "seasons", "seasonal"});
    Presentation all{.game = read_game(part_of(declared, "game")),
                     .controls = read_controls(part_of(declared, "controls")),
                     .gauges = read_by_name(part_of(declared, "gauge"), read_gauge),
                     .marks = read_by_name(part_of(declared, "mark"), read_mark),
                     .alerts = read_by_name(part_of(declared, "event"), read_alert),
                     .things = read_by_name(part_of(declared, "thing"), read_thing_look),
                     .things_by_key = read_by_name(part_of(declared, "key"), read_thing_look),
                     .terrains = read_by_name(part_of(declared, "terrain"), read_terrain_look),
                     .actions = read_by_name(part_of(declared, "action"), read_action_look),
                     .conditions = read_by_name(part_of(declared, "condition"), read_condition),
                     .levels = read_by_name(part_of(declared, "level"), read_level),
                     .pickers = read_by_name(part_of(declared, "picker"), read_picker),
                     .categories = toolbar.names("categories"),
                     .tool_keys = toolbar.name("keys"),
                     .usual_choices = toolbar.names("usual"),
                     .indoors = map.colour("indoors"),
                     .barriers = map.colour("barriers"),
                     .seasonal = map.names("seasonal")};
    for (const Value& colour : map.each("seasons")) {
        all.seasons.push_back(read_colour(colour.name(), colour));
    }
    if (!all.seasons.empty() && all.seasons.size() != 4) {
        map.find("seasons")->fail(R"("seasons" is four colours, from spring to winter)");
    }
    read_interface_sections(declared, all);
    // Read only for its faults.
    NewGame::read(part_of(declared, "new_game"), nullptr);
    all.declared = std::move(declared);
    return all;
}

std::optional<NewGame> Presentation::new_game(const Keys& rules) const {
    NewGame start = NewGame::read(part_of(declared, "new_game"), &rules);
    if (start.parts.empty()) {
        return std::nullopt;
    }
    return start;
}

} // namespace croft
