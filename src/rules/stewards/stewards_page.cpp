// What the stewards tell the player.
#include "land.hpp"
#include "stewards.hpp"

#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

constexpr std::array<std::string_view, duty_names.size()> purposes{
    "Keeps food, materials, clothes and arms in stock: builds workshops and stores, gives bills, fells and hunts.",
    "Lays out fields and wells, as many as are needed.",
    "Keeps some beds spare, and lays out squares and streets.",
    "Chooses what to study, and builds for study and for the goals of the age.",
    "Calls out a militia to meet attackers.",
    "Answers what you leave unanswered, and trades with caravans.",
    "Founds daughter villages as the town grows."};

} // namespace

void Stewards::advise(Setup& setup) {
    setup.page("stewards", [this] { return page(); });
    setup.explain_thing([this](ThingId thing) {
        const auto own = stewardships_.find(things_.owner(thing));
        if (own == stewardships_.end() || things_.kind(thing).form != Form::site ||
            !things_.is_open_to_view(own->first)) {
            return std::string();
        }
        const auto lot = own->second.lots.find(streets_of(world_, own->second).lot_at(things_.cell(thing)));
        return lot != own->second.lots.end() ? lot->second.why : "";
    });
}

PageRow Stewards::row_for(Duty duty) const {
    const std::string name(duty_names.at(std::to_underlying(duty)));
    PageRow row{name, std::string(purposes.at(std::to_underlying(duty)))};
    const Stewardship* own = existing();
    if (own == nullptr || own->post(duty).areas.empty()) {
        row.buttons.push_back({"appoint", R"(do = "appoint", duty = )" + toml_text(name),
                               "over the whole map. The Appoint tool gives it one area"});
        return row;
    }
    const Stewardship::Post& post = own->post(duty);
    row.text =
        post.areas.front() == world_.size().area() ? "" : concat("In ", counted(std::ssize(post.areas), "area"), ". ");
    for (const std::string& line : post.done) {
        row.text += line + " ";
    }
    if (!post.waits.empty()) {
        row.text += concat("It waits: ", post.waits, ".");
    } else if (post.done.empty()) {
        row.text += "It has had nothing to do yet.";
    }
    row.buttons.push_back({"relieve", R"(do = "relieve", duty = )" + toml_text(name), "what it has ordered stands"});
    return row;
}

std::vector<PageRow> Stewards::page() const {
    std::vector<PageRow> rows{{.heading = "stewards",
                               .text = "They give ordinary orders, and keep off whatever you change.",
                               .buttons = {{"appoint all", R"(do = "appoint", duty = "all")"},
                                           {"relieve all", R"(do = "relieve", duty = "all")"}}}};
    for (std::size_t duty = 0; duty < duty_names.size(); ++duty) {
        rows.push_back(row_for(static_cast<Duty>(duty)));
    }
    const Stewardship* own = existing();
    if (own == nullptr) {
        return rows;
    }
    for (const auto& [kind, count] : own->kept) {
        const std::string& name = world_.content()[kind].name;
        rows.push_back({.heading = name,
                        .text = concat("you have asked for ", count, ", and there are ",
                                       things_.usable_units(kind, world_.faction()), "."),
                        .kinds = {kind},
                        .buttons = {{"leave it to the steward", R"(do = "keep_stock", kind = )" + toml_text(name)}}});
    }
    if (!own->players_plans.empty()) {
        rows.push_back({.heading = "houses",
                        .text = concat("are built to your ", counted(std::ssize(own->players_plans), "plan"), "."),
                        .buttons = {{"leave it to the steward", R"(do = "drop_plans")"}}});
    }
    if (own->villages.size() > 1) {
        rows.push_back({.heading = "villages"});
        for (int number = 0; const Cell middle : own->villages) {
            rows.back().buttons.push_back(
                {.label = number == 0 ? "the town" : concat("village ", number), .place = middle});
            ++number;
        }
    }
    return rows;
}

} // namespace croft
