#include "incidents.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/story/crafts.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/storyteller.hpp>

#include <ranges>

namespace croft {
namespace {

Weather::Freak read_freak(const Value& keys) {
    const Value* rain = keys.allow({"lasts", "degrees", "rain"}).find("rain");
    return {keys.at("lasts").number(1, max_ticks), keys.number_or("degrees", 0, -60, 60),
            rain != nullptr ? std::optional(rain->boolean()) : std::nullopt};
}

std::string words_under(const Value& keys, std::string_view key) {
    return keys.find(key) != nullptr ? printable(keys.at(key).text()) : "";
}

std::vector<Amount> items_under(const Content& content, const Value& keys, std::string_view key) {
    return keys.find(key) != nullptr ? content.amounts(keys.at(key)) : std::vector<Amount>{};
}

/// The table may have the keys `others` too.
Effects read_effects(const Content& content, const Value& keys, Keys others) {
    others.append_range(Keys{"text",   "weather", "force",   "size",         "least", "blight",     "plague",
                             "vermin", "fires",   "joiners", "joiners_hurt", "gives", "thought",    "goodwill",
                             "regard", "teaches", "brawl",   "caravan",      "then",  "then_chance"});
    keys.allow(others);
    Effects does{.text = words_under(keys, "text"),
                 .force = read_goods(content, keys, "force"),
                 .size = keys.number_or("size", 100, 1, 10'000),
                 .least = keys.number_or("least", 1, 1, 10'000),
                 .blight = keys.number_or("blight", 0, 0, 100),
                 .plague = keys.number_or("plague", 0, 0, 100),
                 .vermin = keys.number_or("vermin", 0, 0, 100),
                 .fires = keys.number_or("fires", 0, 0, 1000),
                 .joiners = keys.number_or("joiners", 0, 0, 1000),
                 .joiners_hurt = keys.number_or("joiners_hurt", 0, 0, 99),
                 .gives = read_goods(content, keys, "gives"),
                 .goodwill = keys.number_or("goodwill", 0, -200, 200),
                 .regard = keys.number_or("regard", 0, -200, 200),
                 .teaches = keys.number_or("teaches", 0, 0, max_ticks),
                 .brawl = keys.flag("brawl"),
                 .caravan = keys.flag("caravan"),
                 .then_chance = keys.number_or("then_chance", 100, 0, 100)};
    for (const Amount share : does.force) {
        if (content[share.kind].key("raids") == nullptr) {
            keys.at("force").fail(
                concat(in_quotes(content[share.kind].name), " cannot be in a force: it has no \"raids\""));
        }
    }
    if (const Value* weather = keys.find("weather")) {
        does.weather = read_freak(*weather);
    }
    if (const Value* thought = keys.find("thought")) {
        does.thought = Feeling::named(content, thought->name());
    }
    if (const Value* then = keys.find("then")) {
        const Keys names = AnswerIncident::choices("", content);
        does.then = names[then->choice("incident", names)];
    }
    return does;
}

IncidentChoice read_incident_choice(const Content& content, const Value& keys) {
    return {.label = printable(keys.at("label").text()),
            .costs = items_under(content, keys, "costs"),
            .costs_each = items_under(content, keys, "costs_each"),
            .pays_what_is_asked = keys.flag("pays"),
            .does = read_effects(content, keys, {"label", "costs", "costs_each", "pays"})};
}

Incident read_incident(const Content& content, const Value& keys, const Crafts* crafts) {
    Incident incident{.omen = printable(keys.at("omen").text()),
                      .advice = words_under(keys, "advice"),
                      .warning = keys.at("warning").number(1, max_ticks / 2),
                      .weight = keys.number_or("weight", 10, 0, 10'000),
                      .rests = keys.number_or("rests", 0, 0, max_ticks),
                      .is_threat = keys.flag("threat"),
                      .from_day = keys.number_or("from_day", 0, 0, 10'000),
                      .until_day = keys.number_or("until_day", INT_MAX, 0, INT_MAX),
                      .least_people = keys.number_or("least_people", 0, 0, max_ticks),
                      .seasons = names_under(keys, "seasons"),
                      .does = read_effects(content, keys,
                                           {"omen", "advice", "warning", "weight", "rests", "threat", "from_age",
                                            "from_day", "until_day", "least_people", "seasons", "about", "choices"})};
    if (const Value* seasons = keys.find("seasons")) {
        for (const Value& season : seasons->one_or_more()) {
            season.choice("season", Keys(season_names.begin(), season_names.end()));
        }
    }
    if (const Value* age = keys.find("from_age"); age != nullptr && crafts != nullptr) {
        incident.from_age = crafts->age_named(*age);
    }
    if (const Value* about = keys.find("about")) {
        incident.about = static_cast<Incident::Subject>(about->choice(
            "subject", {"nothing", "crop", "rivals", "study", "trader", "asker", "bully", "enemy", "ally"}));
    }
    for (const Value& choice : members_under(keys, "choices")) {
        incident.choices.push_back(read_incident_choice(content, choice));
    }
    if (!incident.choices.empty()) {
        const IncidentChoice& last = incident.choices.back();
        if (!last.costs.empty() || !last.costs_each.empty() || last.pays_what_is_asked) {
            keys.at("choices").fail("the last choice is taken when there is no answer, and so must cost nothing");
        }
    }
    return incident;
}

} // namespace

Keys AnswerIncident::choices(std::string_view /*field*/, const Content& content) {
    return {std::from_range, content.section("incident").members() | std::views::transform(&Value::key)};
}

std::optional<Objection> AnswerIncident::check(const Content& content) const {
    if (content.section("incident").find(incident) == nullptr) {
        return Objection{"incident", unknown_name("incident", incident, choices("incident", content))};
    }
    return outside("choice", choice, 1, 100);
}

std::map<std::string, Incident> read_incidents(const Content& content, const Crafts* crafts) {
    std::map<std::string, Incident> all;
    for (const Value& keys : content.section("incident").members()) {
        all[keys.key()] = read_incident(content, keys, crafts);
    }
    return all;
}

std::vector<Mention> mentions_in_incidents() {
    std::vector<Mention> mentions{{"storyteller.opens_with", "incident"}};
    for (const std::string place : {"incident.*.", "incident.*.choices.*."}) {
        mentions.push_back({.path = place + "force", .needs_one = "incident.*"});
        mentions.push_back({.path = place + "gives", .needs_one = "incident.*"});
        mentions.push_back({.path = place + "then", .section = "incident"});
    }
    for (const std::string key : {"costs", "costs_each"}) {
        mentions.push_back({.path = "incident.*.choices.*." + key, .needs_all = "incident.*.choices.*"});
    }
    return mentions;
}

} // namespace croft
