#include "tales.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/raids.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/goods.hpp>

namespace croft {
namespace {

constexpr Tick tales_reviewed_every = 100;
constexpr std::size_t most_losses_counted = 10'000;
/// More than the largest raid has.
constexpr std::int64_t most_strength = 100'000'000;

} // namespace

Storyteller::Storyteller(Setup& setup)
    : world_(setup.world()), things_(world_.things()), random_(setup.random("storyteller's dice")),
      lives_(setup.needed<Lives>()), crafts_(setup.find_state<Crafts>()), happenings_(setup, random_),
      watchtowers_(KindSet::flagged(things_, "watch")), incidents_(read_incidents(world_.content(), crafts_)) {
    const Value& keys =
        world_.content()
            .section("storyteller")
            .allow({"first_omen", "omens_every", "first_threat", "threats_every", "opens_with", "strength",
                    "each_person", "each_day", "days_counted", "each_age", "wealth_each", "mourns", "most_mercy"});
    const auto ticks = [&](std::string_view key) { return keys.at(key).number(1, max_ticks); };
    const auto amount = [&](std::string_view key) { return keys.at(key).number(0, 10'000); };
    pacing_ = {ticks("first_omen"),
               ticks("omens_every"),
               ticks("first_threat"),
               ticks("threats_every"),
               "",
               amount("strength"),
               amount("each_person"),
               amount("each_day"),
               amount("days_counted"),
               amount("each_age"),
               ticks("wealth_each"),
               ticks("mourns"),
               keys.at("most_mercy").number(0, 100)};
    if (const Value* first = keys.find("opens_with"); first != nullptr && !first->is_false()) {
        const Keys names = AnswerIncident::choices("", world_.content());
        pacing_.opens_with = names[first->choice("incident", names)];
    }

    setup.needed<RegularArrivals>().raids = false;
    setup.system(Phase::early, [this] {
        if (world_.tick() % tales_reviewed_every == 0) {
            review_all();
        }
    });
    setup.on_change({.kinds = lives_.people(), .what = {Change::What::ended}}, [this](const Change& change) {
        if (const auto its = tales_.find(change.owner);
            its != tales_.end() && its->second.losses.size() < most_losses_counted) {
            its->second.losses.push_back(world_.tick());
        }
    });
    setup.order<AnswerIncident>([this](const AnswerIncident& order) { return answer(order); });
    setup.order<Foretell>([this](const Foretell& order) { return foretell(order.incident); });
    advise(setup);
}

void Storyteller::review_all() {
    // Those who are hostile to everyone are the story's villains, and get none of their own.
    const Content& content = world_.content();
    const KindId raider = content.kind_if_given(content.section("raid"), "kind");
    for (FactionId faction{0}; faction.index < content.factions().size(); ++faction.index) {
        const bool is_villain = raider && faction != first_faction && content[raider].faction == faction;
        if (lives_.people().units(faction) > 0 && !is_villain) {
            const auto acting = world_.acting_for(faction);
            review();
        }
    }
}

/// A world that gets the story late begins it then, as gently as a new one.
Storyteller::Tale& Storyteller::tale() {
    const Tick now = world_.tick();
    return tales_.try_emplace(world_.faction(), now, now + pacing_.first_omen, now + pacing_.first_threat)
        .first->second;
}

void Storyteller::review() {
    const Tick now = world_.tick();
    Tale& own = tale();
    std::erase_if(own.losses, [&](Tick loss) { return loss <= now - pacing_.mourns; });
    for (auto due = own.coming.begin(); due != own.coming.end();) {
        if (due->due > now) {
            ++due;
            continue;
        }
        const Foretold foretold = *due;
        own.coming.erase(due);
        happen(foretold);
        due = own.coming.begin();
    }
    const auto about = [this](int ticks) { return ticks * Tick{2} / 3 + random_.below(ticks) * Tick{2} / 3; };
    if (now >= own.next_threat) {
        const bool opens = !std::exchange(own.has_been_threatened, true) && !pacing_.opens_with.empty() &&
                           foretell(pacing_.opens_with);
        if (opens || foretell_one(true)) {
            own.next_omen = std::max(own.next_omen, now + pacing_.omens_every / 2);
        }
        own.next_threat = now + about(pacing_.threats_every) * (100 + mercy(own)) / 100;
    } else if (now >= own.next_omen) {
        own.next_omen = now + (foretell_one(false) ? about(pacing_.omens_every) : ticks_per_hour);
    }
}

int Storyteller::mercy(const Tale& tale) const {
    const std::int64_t lost = std::ssize(tale.losses);
    const std::int64_t percent_lost =
        100 * lost / std::max<std::int64_t>(lost + lives_.people().units(world_.faction()), 1);
    return static_cast<int>(std::min<std::int64_t>(2 * percent_lost, pacing_.most_mercy));
}

std::int64_t Storyteller::strength(const Tale& tale) const {
    const FactionId faction = world_.faction();
    const int age = crafts_ != nullptr ? crafts_->age_of(faction) : 0;
    // Only a part of a colony's size counts at first, or an old one that has just got the story would be overrun.
    const std::int64_t days = std::clamp<std::int64_t>(days_told(tale), 0, pacing_.days_counted);
    const std::int64_t of_size = lives_.people().units(faction) * pacing_.each_person +
                                 100 * wealth(world_) / pacing_.wealth_each + age * pacing_.each_age;
    constexpr std::int64_t days_to_count_in_full = 10;
    const std::int64_t hundredths =
        days * pacing_.each_day + of_size * std::min(days_told(tale), days_to_count_in_full) / days_to_count_in_full;
    return std::clamp<std::int64_t>(hundredths / 10, 0, most_strength) * pacing_.strength / 100 * (100 - mercy(tale)) /
           100;
}

bool Storyteller::is_possible(const Incident& incident) const {
    return happenings_.is_possible(incident.does) &&
           std::ranges::all_of(incident.choices,
                               [this](const IncidentChoice& choice) { return happenings_.is_possible(choice.does); });
}

bool Storyteller::is_timely(const std::string& name, const Incident& incident, const Tale& tale) const {
    const FactionId faction = world_.faction();
    const auto last = tale.last_foretold.find(name);
    return incident.weight > 0 && days_told(tale) >= incident.from_day && days_told(tale) <= incident.until_day &&
           lives_.people().units(faction) >= incident.least_people &&
           (crafts_ == nullptr || crafts_->age_of(faction) >= incident.from_age) &&
           (incident.seasons.empty() ||
            std::ranges::contains(incident.seasons, season_at(world_.tick() + incident.warning))) &&
           (last == tale.last_foretold.end() || world_.tick() - incident.rests >= last->second);
}

bool Storyteller::foretell_one(bool threat) {
    Keys open;
    int total = 0;
    for (const auto& [name, incident] : incidents_) {
        if (incident.is_threat == threat && is_timely(name, incident, tale())) {
            open.push_back(name);
            total += incident.weight;
        }
    }
    // One that turns out to have nothing to be about is put aside, and another is drawn.
    while (!open.empty()) {
        auto drawn = open.begin();
        for (int left = random_.below(total); left >= incidents_.at(*drawn).weight; ++drawn) {
            left -= incidents_.at(*drawn).weight;
        }
        if (foretell(*drawn)) {
            return true;
        }
        total -= incidents_.at(*drawn).weight;
        open.erase(drawn);
    }
    return false;
}

Result<> Storyteller::foretell(const std::string& name) {
    const Random before = random_;
    const std::optional<Cast> cast = happenings_.cast_for(incidents_.at(name).about, world_.faction());
    Result<> foretold = cast ? foretell(name, *cast) : refuse(concat("there is nothing for ", name, " to be about"));
    if (!foretold) {
        random_ = before;
    }
    return foretold;
}

Result<> Storyteller::foretell(const std::string& name, const Cast& cast) {
    const Incident& incident = incidents_.at(name);
    if (std::ranges::contains(coming(), name, &Foretold::incident)) {
        return refuse(concat(name, " has been foretold already"));
    }
    if (!is_possible(incident)) {
        return refuse(concat(name, " cannot happen in this world, or not just now"));
    }
    const bool is_seen_afar = !incident.does.force.empty() && keeps_watch();
    tale().coming.push_back({name, world_.tick() + incident.warning * (is_seen_afar ? 2 : 1), cast});
    tale().last_foretold[name] = world_.tick();
    std::string kind = incident.is_threat ? "omen" : "news";
    if (!incident.choices.empty()) {
        kind = "question";
    }
    world_.announce(kind, happenings_.words(incident.omen, cast));
    return {};
}

std::vector<Amount> Storyteller::cost_of(const IncidentChoice& choice, const Cast& cast) const {
    std::vector<Amount> cost = choice.costs;
    const std::int64_t people = lives_.people().units(world_.faction());
    for (const Amount each : choice.costs_each) {
        cost.push_back({each.kind, static_cast<int>(std::min<std::int64_t>(each.count * people, max_things))});
    }
    if (choice.pays_what_is_asked) {
        cost.append_range(cast.asked);
    }
    return cost;
}

/// A threat still comes when it was to. Anything else is settled at once.
Result<> Storyteller::answer(const AnswerIncident& order) {
    const auto asked = std::ranges::find(coming(), order.incident, &Foretold::incident);
    const Incident& incident = incidents_.at(order.incident);
    if (asked == coming().end() || asked->choice != 0 || incident.choices.empty()) {
        return refuse(concat(order.incident, " is not waiting for an answer"));
    }
    if (order.choice > std::ssize(incident.choices)) {
        return refuse(concat(order.incident, " has ", counted(std::ssize(incident.choices), "choice")));
    }
    return take_goods(world_, world_.faction(), cost_of(incident.choices[order.choice - 1], asked->cast), "given away")
        .transform([&] {
            std::vector<Foretold>& all = tale().coming;
            const auto answered = std::ranges::find(all, order.incident, &Foretold::incident);
            answered->choice = order.choice;
            if (!incident.is_threat) {
                const Foretold foretold = std::move(*answered);
                all.erase(answered);
                happen(foretold);
            }
        });
}

void Storyteller::happen(const Foretold& foretold) {
    const Incident& incident = incidents_.at(foretold.incident);
    const Effects* effects = &incident.does;
    if (!incident.choices.empty()) {
        effects = &(foretold.choice > 0 ? incident.choices[foretold.choice - 1] : incident.choices.back()).does;
    }
    const std::optional<Cell> place = happenings_.bring_about(*effects, foretold.cast, strength(tale()));
    if (!place) {
        world_.announce("news", "Those who were coming have found no way here, and have turned back");
        return;
    }
    if (!effects->text.empty()) {
        world_.announce(foretold.incident, happenings_.words(effects->text, foretold.cast), place);
    }
    if (!effects->then.empty() && random_.chance(effects->then_chance)) {
        std::ignore = foretell(effects->then, foretold.cast);
    }
}

void Storyteller::fields(Visitor& visit) {
    visit("tales", tales_);
    if (!visit.loading()) {
        return;
    }
    for (auto& [faction, own] : tales_) {
        // A later release may have fewer incidents, or fewer choices.
        std::erase_if(own.coming, [this](const Foretold& each) {
            return !incidents_.contains(each.incident) || each.choice < 0 ||
                   each.choice > std::ssize(incidents_.at(each.incident).choices);
        });
        const auto is_sound = [this](Amount asked) {
            return asked.kind && world_.content()[asked.kind].form == Form::item && asked.count > 0 &&
                   asked.count <= max_things;
        };
        require(own.began >= 0 && std::ranges::all_of(own.coming,
                                                      [&](const Foretold& each) {
                                                          return std::ranges::all_of(each.cast.asked, is_sound);
                                                      }),
                "a tale makes no sense");
    }
}

Rule storyteller_rule() {
    return {.name = "storyteller",
            .needs = {"raids", "lives", "combat"},
            .keys = {.sections = {"storyteller", "incident"},
                     .thing = {"might", "watch"},
                     .mentions = mentions_in_incidents()},
            .content = built_in_content("storyteller"),
            .install = [](Setup& setup) { setup.state<Storyteller>("storyteller", setup); },
            .after = {"weather", "kinship", "crafts", "neighbours"},
            .option = story_option};
}

} // namespace croft
