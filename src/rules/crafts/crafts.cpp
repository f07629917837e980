#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/crafts.hpp>
#include <croft/rules/story/lives.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr int study_session = 300;
constexpr Tick ages_reviewed_every = 250;

} // namespace

Keys LearnCraft::choices(std::string_view /*field*/, const Content& content) {
    return {std::from_range, content.section("craft").members() | std::views::transform(&Value::key)};
}

std::optional<Objection> LearnCraft::check(const Content& content) const {
    if (content.section("craft").find(craft) == nullptr) {
        return Objection{"craft", unknown_name("craft", craft, choices("craft", content))};
    }
    return std::nullopt;
}

Crafts::Crafts(Setup& setup)
    : world_(setup.world()), things_(world_.things()), people_(KindSet::workers(things_)), desks_(things_, "study"),
      desk_pace_(world_.content().read_each<int>("study", Form::fixture,
                                                 [](const Value& pace) { return pace.number(1, 1000); })),
      study_(world_.work(), world_.map(), studying()) {
    read_ages();
    read_crafts();
    setup.order<LearnCraft>([this](const LearnCraft& order) { return choose(order.craft); });
    setup.locks([this](std::string_view verb, std::string_view choice) { return why_locked(verb, choice); });
    const auto each_faction = [this](auto&& use) {
        for (FactionId faction{0}; faction.index < world_.content().factions().size(); ++faction.index) {
            if (people_.units(faction) > 0) {
                use(faction);
            }
        }
    };
    setup.system(Phase::late, [this, each_faction] {
        if (world_.tick() % ages_reviewed_every == 0) {
            each_faction([this](FactionId faction) { review_age(faction); });
        }
    });
    setup.migration([this, each_faction](int from, const SavedState&) {
        if (from == 0) {
            each_faction([this](FactionId faction) { grant_what_is_in_use(faction); });
        }
    });
    advise(setup);
}

void Crafts::read_crafts() {
    const Content& content = world_.content();
    const Keys names = LearnCraft::choices("", content);
    for (const Value& keys : content.section("craft").members()) {
        keys.allow({"text", "age", "study", "after", "builds", "recipes"});
        Craft craft{.text = printable(keys.at("text").text()),
                    .age = age_named(keys.at("age")),
                    .study = keys.at("study").number(0, max_ticks),
                    .after = names_under(keys, "after"),
                    .recipes = names_under(keys, "recipes")};
        craft.builds.append_range(KindSet::named(things_, keys.find("builds")).kinds());
        for (const std::string& name : craft.after) {
            if (!std::ranges::contains(names, name)) {
                keys.at("after").fail(unknown_name("craft", name, names));
            }
        }
        for (const std::string& recipe : craft.recipes) {
            if (content.section("recipe").find(recipe) == nullptr) {
                keys.at("recipes").fail(concat("there is no recipe ", in_quotes(recipe)));
            }
            recipe_needs_[recipe] = keys.key();
        }
        for (const KindId kind : craft.builds) {
            kind_needs_[content[kind].name] = keys.key();
        }
        crafts_[keys.key()] = std::move(craft);
    }
}

const Crafts::Learning& Crafts::learning(FactionId faction) const {
    static const Learning nothing;
    const auto found = learning_.find(faction);
    return found != learning_.end() ? found->second : nothing;
}

/// One that takes no study is known from the start.
bool Crafts::knows(FactionId faction, const std::string& craft) const {
    return learning(faction).known.contains(craft) || (crafts_.contains(craft) && crafts_.at(craft).study == 0);
}

std::string Crafts::why_not_studied(FactionId faction, const std::string& name) const {
    const Craft& craft = crafts_.at(name);
    if (knows(faction, name)) {
        return "it is known";
    }
    if (craft.age > age_of(faction)) {
        return concat("it waits for the age of the ", spaced(ages_[craft.age].name));
    }
    const auto unknown =
        std::ranges::find_if(craft.after, [&](const std::string& earlier) { return !knows(faction, earlier); });
    return unknown != craft.after.end() ? concat(spaced(*unknown), " comes first") : "";
}

std::string Crafts::why_locked(std::string_view verb, std::string_view choice) const {
    const bool is_recipe = verb == "craft" || verb == "set_bill";
    const bool is_kind = verb == "build" || verb == "farm" || verb == "edit_field" || verb == "use";
    const auto& needs = is_recipe ? recipe_needs_ : kind_needs_;
    const auto craft = needs.find(choice);
    if ((is_recipe || is_kind) && craft != needs.end() && !knows(world_.faction(), craft->second)) {
        return concat(choice, " needs the craft of ", craft->second, ", which has not been learnt");
    }
    return is_recipe ? why_no_workshop(choice) : "";
}

/// A recipe waits for its workshops, unless the faction has one all the same.
std::string Crafts::why_no_workshop(std::string_view recipe) const {
    const Value* keys = world_.content().section("recipe").find(recipe);
    if (keys == nullptr) {
        return "";
    }
    std::string reason;
    for (const std::string& workshop : names_under(*keys, "at")) {
        reason = why_locked("build", workshop);
        if (reason.empty() || things_.units(world_.kind(workshop), world_.faction()) > 0) {
            return "";
        }
    }
    return reason;
}

Result<> Crafts::choose(const std::string& name) {
    if (const std::string reason = why_not_studied(world_.faction(), name); !reason.empty()) {
        return refuse(concat(name, " cannot be studied: ", reason));
    }
    learning_[world_.faction()].studying = name;
    touch_desks();
    return {};
}

void Crafts::touch_desks() {
    for (const KindId kind : desks_.kinds()) {
        things_.each_cell_of(kind, [this](Cell cell) { world_.work().touch(cell); });
    }
}

ChoreDef Crafts::studying() {
    const auto desk_at = [this](Cell cell) { return things_.at(cell, Form::fixture); };
    const auto study = [this, desk_at](const Turn& turn) {
        if (Outcome going_on = turn.labour_for(study_session); !going_on.is_done()) {
            return going_on;
        }
        add_study(world_.faction(), study_session * *desk_pace_[things_.kind_id(desk_at(turn.cell())).index] / 100);
        return Outcome::done();
    };
    return {
        .name = "study",
        .priority = 6,
        .dormant = [this] { return !desks_.any_on_map(); },
        .ordered = [this, desk_at](Cell cell) { return desk_at(cell) && is_studying(things_.owner(desk_at(cell))); },
        .possible = [this, desk_at](Cell cell) { return desks_.contains(desk_at(cell)); },
        .perform = study,
        .describe = [](Cell cell) { return concat("study at ", cell); },
        .skill = "learning",
        .is_for = [this, desk_at](Cell cell, FactionId faction) { return things_.owner(desk_at(cell)) == faction; },
        .corner = [this](Cell cell) { return things_.corner_at(cell, Form::fixture); },
        .depends_on = Interest{},
        .only_on = desks_};
}

void Crafts::add_study(FactionId faction, int ticks) {
    if (!is_studying(faction)) {
        return;
    }
    Learning& own = learning_[faction];
    const std::string name = own.studying;
    const std::int64_t studied = std::int64_t{own.studied[name]} + ticks;
    if (studied < crafts_.at(name).study) {
        own.studied[name] = static_cast<int>(studied);
        return;
    }
    own.studied.erase(name);
    own.known.insert(name);
    own.studying.clear();
    touch_desks();
    world_.announce_to(faction, "craft", concat("The craft of ", name, " has been learnt. ", crafts_.at(name).text));
}

std::vector<KindId> Crafts::unlocked_by(const Craft& craft) const {
    const Content& content = world_.content();
    std::vector<KindId> kinds = craft.builds;
    for (const std::string& recipe : craft.recipes) {
        if (const Value* makes = content.section("recipe").at(recipe).find("makes")) {
            std::ranges::transform(content.amounts(*makes), std::back_inserter(kinds), &Amount::kind);
        }
    }
    return kinds;
}

/// A world that has just got the story goes on making what it has made.
void Crafts::grant_what_is_in_use(FactionId faction) {
    for (const auto& [name, craft] : crafts_) {
        if (std::ranges::any_of(unlocked_by(craft), [&](KindId kind) { return things_.units(kind, faction) > 0; })) {
            learning_[faction].known.insert(name);
        }
    }
}

void Crafts::fields(Visitor& visit) {
    visit("learning", learning_);
    if (visit.loading()) {
        for (const auto& [faction, own] : learning_) {
            require(own.age >= 0, "a faction is in no age");
        }
    }
}

Rule crafts_rule() {
    return {.name = "crafts",
            .needs = {"building", "crafting"},
            .keys = {.sections = {"craft", "age"},
                     .thing = {"study"},
                     .mentions = {{"craft.*.builds"},
                                  {"craft.*.recipes", "recipe"},
                                  {"craft.*.after", "craft"},
                                  {.path = "age.*.goals.*.counts", .needs_all = "age.*.goals.*"}}},
            .content = built_in_content("crafts"),
            .install = [](Setup& setup) { setup.state<Crafts>("crafts", setup); },
            .option = story_option};
}

} // namespace croft
