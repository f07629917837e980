#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/rules.hpp>

#include <map>

namespace croft {

std::string_view built_in_content(std::string_view name) {
    const std::map<std::string_view, std::string_view> files{
#include "content.inc"
    };
    return files.at(name);
}

Rule basics_rule() {
    return {.name = "basics",
            .content = concat(built_in_content("basics"), built_in_content("basics_presentation"),
                              built_in_content("basics_interface"), built_in_content("basics_words"),
                              built_in_content("basics_sounds")),
            .gives_way = {.sections = {"faction", "way"}, .thing_keys = {"faction", "size"}}};
}

Rule story_rule() {
    std::string content;
    for (const char* file : {"story_things", "story_recipes", "story_people", "story_crafts", "story_incidents",
                             "story_pictures", "story_interface", "story_stewards"}) {
        content += built_in_content(file);
    }
    // Its content has keys of all these.
    const Keys needs{"basics",     "fire",        "rot",       "farming",    "building",   "crafting", "hunting",
                     "wildlife",   "disease",     "moods",     "characters", "gear",       "kinship",  "defences",
                     "wounds",     "cold",        "dwellings", "graves",     "herds",      "bridges",  "crafts",
                     "neighbours", "storyteller", "stores",    "fire_watch", "great_work", "stewards"};
    return {.name = "story", .needs = needs, .content = content, .option = story_option};
}

Rules builtin_rules() {
    Rules rules{basics_rule(),   sandbox_rule(),  doors_rule(),   weather_rule(),  rot_rule(),
                growth_rule(),   carrying_rule(), hands_rule(),   combat_rule(),   moods_rule(),
                resting_rule(),  needs_rule(),    fire_rule(),    forestry_rule(), farming_rule(),
                building_rule(), crafting_rule(), hauling_rule(), hunting_rule(),  wildlife_rule(),
                disease_rule(),  raids_rule(),    goals_rule(),   areas_rule(),    traces_rule()};
    rules.append_range(Rules{
        lives_rule(),      characters_rule(),  gear_rule(),   kinship_rule(),    defences_rule(), wounds_rule(),
        cold_rule(),       dwellings_rule(),   graves_rule(), herds_rule(),      bridges_rule(),  crafts_rule(),
        neighbours_rule(), storyteller_rule(), homes_rule(),  settlers_rule(),   stores_rule(),   outskirts_rule(),
        fire_watch_rule(), companies_rule(),   ruling_rule(), great_work_rule(), stewards_rule(), story_rule()});
    for (int place = 1; Rule& rule : rules) {
        rule.built_in_place = place++;
    }
    return rules;
}

} // namespace croft
