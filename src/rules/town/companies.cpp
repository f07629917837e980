#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/companies.hpp>

namespace croft {

Keys CompanyOrder::choices(std::string_view field, const Content& /*content*/) {
    return field == "company" ? Keys(company_names.begin(), company_names.end()) : Keys{};
}

std::optional<Objection> CompanyOrder::check(const Content& content) const {
    if (!std::ranges::contains(company_names, company)) {
        return Objection{"company", unknown_name("company", company, choices("company", content))};
    }
    return std::nullopt;
}

Companies::Companies(Setup& setup)
    : world_(setup.world()), things_(world_.things()), fitness_(setup.needed<Combat>().fitness()),
      members_(setup.component<std::string>("companies")) {
    setup.order<Enlist>([this](const Enlist& order) { return enlist(order); });
    setup.order<March>([this](const March& order) {
        return group_of(order.company).and_then([&](const Group& group) {
            return order.hold ? world_.apply(HoldPosition{group, order.to}) : world_.apply(Send{group, order.to});
        });
    });
    setup.order<StandDown>([this](const StandDown& order) { return stand_down(order); });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (const std::string* company = std::as_const(members_).find(thing)) {
            details.push_back({.name = "company", .text = printable(*company)});
        }
    });
    setup.page("town", [this] { return page(); });
}

std::vector<ThingId> Companies::members_of(std::string_view company) const {
    std::vector<ThingId> members;
    members_.each([&](ThingId person, const std::string& theirs) {
        if (theirs == company && things_.owner(person) == world_.faction()) {
            members.push_back(person);
        }
    });
    return members;
}

Result<Group> Companies::group_of(const std::string& company) const {
    Group group;
    std::ranges::transform(members_of(company), std::back_inserter(group.who), id_name);
    if (group.who.empty()) {
        return refuse(concat("the ", company, " company has nobody in it"));
    }
    return group;
}

Result<> Companies::enlist(const Enlist& order) {
    const std::vector<ThingId> recruits = fighters_of(world_, fitness_, order.group);
    if (recruits.empty()) {
        return refuse("the group has nobody who can fight");
    }
    for (const ThingId person : recruits) {
        members_[person] = order.company;
    }
    return {};
}

Result<> Companies::stand_down(const StandDown& order) {
    return group_of(order.company).transform([&](const Group& group) {
        // It is refused if all of them have fallen, and they have then stood down already.
        std::ignore = world_.apply(Dismiss{group});
        if (order.disband) {
            for (const ThingId person : members_of(order.company)) {
                members_.erase(person);
            }
        }
    });
}

std::vector<PageRow> Companies::page() const {
    std::vector<PageRow> rows;
    for (const std::string_view name : company_names) {
        const std::vector<ThingId> members = members_of(name);
        if (members.empty()) {
            continue;
        }
        if (rows.empty()) {
            rows.push_back({"companies"});
        }
        const auto fit = std::ranges::count_if(members, [this](ThingId person) { return fitness_.can_fight(person); });
        const std::string order = R"(do = "stand_down", company = )" + toml_text(name);
        rows.push_back({.heading = std::string(name),
                        .text = concat(fit, " of ", members.size(), " can fight."),
                        .buttons = {{.label = "show", .place = things_.cell(members.front())},
                                    {"back to work", order},
                                    {"disband", order + ", disband = true"}}});
    }
    return rows;
}

Rule companies_rule() {
    return {.name = "companies",
            .needs = {"combat"},
            .content = built_in_content("companies"),
            .install = [](Setup& setup) { setup.part<Companies>(setup); },
            .after = {"settlers"},
            .option = story_option};
}

} // namespace croft
