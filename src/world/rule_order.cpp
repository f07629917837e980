// Putting a list of rules in order.
//
// There are two passes. The first puts the built-in rules in their own order, so that a shuffle of them changes
// nothing, and leaves each other rule just behind the last of the built-in ones that it followed. The second goes down
// that list, and before it places a rule it places those that the rule must follow. So a rule is only ever pulled
// forward, and a list that is in order stays as it is.
#include <croft/core/text.hpp>
#include <croft/world/rule.hpp>

#include <algorithm>

namespace croft {
namespace {

bool is_built_in(const Rule& rule) {
    return rule.built_in_place != 0;
}

bool gives_up_name(const Rule& rule) {
    return rule.gives_way.name || !rule.option.empty();
}

/// The other built-in rules still mean the one that has given way, and users' rules mean their own.
void rename_those_that_give_way(Rules& rules) {
    for (Rule& rule : rules) {
        const std::string name = rule.name;
        const auto takes_name = [&](const Rule& other) { return other.name == name && !gives_up_name(other); };
        if (!gives_up_name(rule) || std::ranges::none_of(rules, takes_name)) {
            continue;
        }
        rule.name = "croft." + name;
        for (Rule& other : rules) {
            if (is_built_in(other)) {
                std::ranges::replace(other.needs, name, rule.name);
                std::ranges::replace(other.after, name, rule.name);
            }
        }
    }
}

Rules with_built_in_in_order(Rules rules) {
    std::multimap<std::pair<int, bool>, Rule> by_place;
    int last_place = 0;
    for (Rule& rule : rules) {
        last_place = std::max(last_place, rule.built_in_place);
        const std::pair place{is_built_in(rule) ? rule.built_in_place : last_place, !is_built_in(rule)};
        by_place.emplace(place, std::move(rule));
    }
    rules.clear();
    for (auto& [place, rule] : by_place) {
        rules.push_back(std::move(rule));
    }
    return rules;
}

class RuleSorter {
public:
    explicit RuleSorter(const Rules& rules)
        : rules_(rules), follows_(rules.size(), std::vector<bool>(rules.size())), traced_(rules.size()),
          taken_(rules.size()) {
        for (std::size_t rule = 0; rule < rules.size(); ++rule) {
            trace(rule);
        }
        for (std::size_t rule = 0; rule < rules.size(); ++rule) {
            place(rule);
        }
    }

    Rules sorted;

private:
    /// Finds every rule that this one must follow, directly or through others.
    void trace(std::size_t rule) {
        if (const auto start = std::ranges::find(path_, rule); start != path_.end()) {
            std::string cycle;
            for (const std::size_t each : std::span(start, path_.end())) {
                cycle += concat(in_quotes(rules_[each].name), " after ");
            }
            throw BadInput(
                {concat("the rules cannot be put in order: they ask for ", cycle, in_quotes(rules_[rule].name))});
        }
        if (traced_[rule]) {
            return;
        }
        path_.push_back(rule);
        for (std::size_t other = 0; other < rules_.size(); ++other) {
            const std::string& name = rules_[other].name;
            if (!std::ranges::contains(rules_[rule].needs, name) && !std::ranges::contains(rules_[rule].after, name)) {
                continue;
            }
            trace(other);
            follows_[rule][other] = true;
            for (std::size_t earlier = 0; earlier < rules_.size(); ++earlier) {
                follows_[rule][earlier] = follows_[rule][earlier] || follows_[other][earlier];
            }
        }
        path_.pop_back();
        traced_[rule] = true;
    }

    /// A built-in rule that is pulled forward takes the earlier built-in ones along, except any that must wait.
    bool takes_along(std::size_t rule, std::size_t other) const {
        return other < rule && is_built_in(rules_[rule]) && is_built_in(rules_[other]) &&
               std::ranges::none_of(path_, [&](std::size_t waiting) { return follows_[other][waiting]; });
    }

    void place(std::size_t rule) {
        if (taken_[rule]) {
            return;
        }
        taken_[rule] = true;
        path_.push_back(rule);
        for (std::size_t other = 0; other < rules_.size(); ++other) {
            if (follows_[rule][other] || takes_along(rule, other)) {
                place(other);
            }
        }
        path_.pop_back();
        sorted.push_back(rules_[rule]);
    }

    const Rules& rules_;
    std::vector<std::vector<bool>> follows_;
    std::vector<bool> traced_;
    std::vector<bool> taken_;
    std::vector<std::size_t> path_; ///< the rules that are being traced or placed, each waiting for the next
};

} // namespace

Result<Rules> sorted_rules(Rules rules) {
    rename_those_that_give_way(rules);
    for (const Rule& rule : rules) {
        if (std::ranges::count(rules, rule.name, &Rule::name) > 1) {
            return refuse(concat("two rules have the name ", in_quotes(rule.name)));
        }
    }
    const Rules listed = with_built_in_in_order(std::move(rules));
    return catch_bad_input([&] { return RuleSorter(listed).sorted; });
}

} // namespace croft
