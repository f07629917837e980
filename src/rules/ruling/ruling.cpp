#include "ruling.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>

namespace croft {

Rule ruling_rule() {
    const auto install = [](Setup& setup) {
        install_town_maps(setup);
        install_waiting_work(setup);
        install_accounts(setup);
        install_acquaintances(setup);
    };
    return {.name = "ruling",
            .needs = {"lives", "needs", "hands"},
            .keys = {.sections = {"ruling"}},
            .content = built_in_content("ruling"),
            .install = install,
            .after = {"moods", "homes", "settlers", "companies"},
            .option = story_option};
}

} // namespace croft
