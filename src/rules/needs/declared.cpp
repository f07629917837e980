// A pawn that wants a declared need goes to the nearest item or fixture that meets it. Its timers and its work have
// the need's name only as a part of theirs, so that `[need.water]` can stand beside a work or a timer called "water".
#include "declared.hpp"

#include <croft/rules/detail/ticks_by_item.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/resting.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

constexpr int harm_round = 100;
constexpr int usual_meeting_ticks = 20;
constexpr Topic free_to_use = 0;
constexpr Topic in_use = 1;
constexpr std::string_view means_gone = "what it needed was no longer there";

struct Declaration {
    std::string name;
    KindSet who;
    int lasts = 0;
    int endures = 0;
    int harm = 0;
    std::vector<detail::ItemTicks> items{};
    KindSet fixtures;
    int ticks = 0;
    int mood = 0;

    std::string timer() const { return "need: " + name; }
    std::string harm_timer() const { return "lack of: " + name; }
    std::string work() const { return "meet its need for " + name; }
};

/// A rule's own `Need` may be installed after this one, so it is known by its key.
bool is_a_rules_need(const Content& content, const std::string& name) {
    return std::ranges::contains(Keys{"hunger", "tiredness", "loneliness", "appetite"}, name) ||
           std::ranges::any_of(content.kinds(), [&](const Kind& kind) {
               const Value* key = kind.key(name);
               return key != nullptr && key->is_table() && key->find("endures") != nullptr;
           });
}

void refuse_clashes(World& world, const Declaration& need, const Value& table) {
    const auto refuse_as = [&](const std::string& cause) {
        table.fail(concat("a need cannot be called ", in_quotes(need.name), ": ", cause));
    };
    if (is_a_rules_need(world.content(), need.name)) {
        refuse_as("a rule has a need of that name, which is set by that key of a creature");
    }
    if (std::ranges::contains(Keys{"age", "health", "mood", "sickness", "thoughts"}, need.name)) {
        refuse_as("creatures have a detail of that name");
    }
    for (const std::string& timer : {need.timer(), need.timer() + " endured", need.harm_timer()}) {
        if (world.clocks().find(timer) != nullptr) {
            refuse_as(concat("there is already a timer ", in_quotes(timer)));
        }
    }
    if (std::ranges::contains(world.work().actions(), need.work(), &Action::name) ||
        world.work().work_named(need.work())) {
        refuse_as(concat("there is already a work ", in_quotes(need.work())));
    }
}

Declaration read_declaration(const Things& things, const Value& table) {
    const Content& content = things.content();
    table.allow({"who", "lasts", "endures", "harm", "items", "at", "ticks", "mood"});
    Declaration need{.name = table.key(),
                     .who = KindSet::named(things, &table.at("who")),
                     .lasts = table.at("lasts").number(1, max_ticks),
                     .endures = table.at("endures").number(1, max_ticks),
                     .harm = table.number_or("harm", 0, 0, 1'000'000),
                     .fixtures = KindSet::named(things, table.find("at")),
                     .ticks = table.number_or("ticks", usual_meeting_ticks, 1, max_ticks),
                     .mood = table.number_or("mood", 0, -100, 100)};
    if (need.who.kinds().empty()) {
        table.at("who").fail("\"who\" names no creature");
    }
    for (const Value& name : table.at("who").one_or_more()) {
        if (!content[content.kind_of(name)].works) {
            name.fail(concat(name.shown(), " cannot meet a need: it must be a creature with \"works = true\""));
        }
    }
    if (const Value* items = table.find("items")) {
        need.items = detail::read_ticks_by_item(content, *items);
    }
    if (const Value* at = table.find("at")) {
        for (const Value& name : at->one_or_more()) {
            if (content[content.kind_of(name)].form != Form::fixture) {
                name.fail(concat("a need cannot be met at ", name.shown(), ": it must be a thing that stands"));
            }
        }
    }
    return need;
}

class DeclaredNeed {
public:
    /// All needs claim their fixtures in one `space`, so that one which meets several still takes one pawn.
    DeclaredNeed(Setup& setup, Declaration declaration, SpaceId space)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), carrying_(setup.needed<Carrying>()),
          def_(std::move(declaration)), space_(space),
          need_(setup, {def_.name, def_.timer(), def_.who.durations({def_.lasts}), def_.who.durations({def_.endures})},
                [this](ThingId pawn) { follow(pawn); }) {
        rounds_ = &world_.clocks().add({.name = def_.harm_timer(),
                                        .by_kind = def_.who.durations({harm_round}),
                                        .starts = [](KindId) { return false; },
                                        .expire = [this](ThingId pawn) { suffer(pawn); }});
        action_ = work_.add_action({def_.work(), [this](const Turn& turn) { return meet(turn); },
                                    [this](const Step& step) { return describe(step); }});
        sitting_.emplace(world_, def_.work(), def_.ticks, [this](const Step& step) { return describe(step); });
        const auto meets_it = [this](const Kind& kind) { return ticks_from(world_.kind(kind.name)) > 0; };
        id_ = work_.add_work({
            .name = def_.work(),
            .offers = {.looks_beside = !def_.fixtures.kinds().empty(),
                       .dormant = [this] { return !any_means(); },
                       .at_for = std::bind_front(&DeclaredNeed::offer, this),
                       .depends_on = Interest{.spaces = {space_}},
                       .only_on = KindTest(def_.fixtures) | meets_it},
            .obstacle = [](Topic topic, ZoneId) { return topic == in_use ? "the place for that is in use" : ""; },
            .plan = [this](const Offer& at) { return plan(at); },
            .review = [this](Cell cell) { review(cell); },
            .urge = true,
            .review_space = space_,
        });
        const auto has_run_out = [this](ThingId pawn) { return need_.has_run_out(pawn); };
        if (def_.mood != 0) {
            Thought::condition(setup, lack(), def_.mood, has_run_out);
        }
        if (def_.harm > 0) {
            setup.needed<Resting>().hinder_healing(has_run_out, Scope::local);
        }
        Uses::add(setup, 7, [this](ThingId pawn, const Use& order) { return plan_by_hand(pawn, order.aim); });
    }

    bool wakes(ThingId pawn) const { return def_.harm > 0 ? need_.wants(pawn) : need_.has_run_out(pawn); }

private:
    std::string lack() const { return "lack of " + def_.name; }

    void follow(ThingId pawn) {
        work_.set_needs(pawn, id_, need_.wants(pawn));
        if (!need_.has_run_out(pawn)) {
            rounds_->stop(pawn);
            return;
        }
        world_.announce(def_.name, concat(things_.describe(pawn), " has run out of ", def_.name), pawn);
        if (def_.harm > 0) {
            rounds_->start(pawn);
            leave_work(pawn);
        }
    }

    void suffer(ThingId pawn) {
        if (!things_.damage(pawn, def_.harm, lack())) {
            rounds_->start(pawn);
            leave_work(pawn);
        }
    }

    /// Urges wait for the end of a job, and a long one would be the death of it. Orders and other urges are left be.
    void leave_work(ThingId pawn) {
        const Job* job = work_.job(pawn);
        if (job != nullptr && job->work && work_.work_named(work_.name_of(*job)) &&
            work_.board(id_).shelf(work_.zone_of(pawn), free_to_use) != nullptr) {
            work_.abort(pawn, concat("it had run out of ", def_.name));
        }
    }

    bool any_means() const {
        return def_.fixtures.any_on_map() ||
               std::ranges::any_of(def_.items, [&](detail::ItemTicks item) { return things_.any_on_map(item.kind); });
    }
    /// 0 if it does not meet the need.
    int ticks_from(KindId kind) const {
        const auto found = std::ranges::find(def_.items, kind, &detail::ItemTicks::kind);
        return found != def_.items.end() ? found->ticks : 0;
    }
    ThingId spare_item_at(Cell cell, FactionId faction) const {
        for (const detail::ItemTicks each : def_.items) {
            if (const ThingId item =
                    things_.find_at(cell, each.kind, [&](ThingId it) { return carrying_.is_spare_for(it, faction); })) {
                return item;
            }
        }
        return {};
    }
    /// `free_to_use` or `in_use`; none if the cell has no fixture for this faction.
    std::optional<Topic> state_of_fixture(Cell cell, FactionId faction) const {
        const ThingId fixture = things_.at(cell, Form::fixture);
        if (!def_.fixtures.contains(fixture) || !may_use(faction, things_.owner(fixture))) {
            return std::nullopt;
        }
        return work_.claims().find(space_, things_.cell(fixture)) == nullptr ? free_to_use : in_use;
    }
    std::optional<Cell> fixture_from(Cell cell, Way way, Topic state) const {
        if (def_.fixtures.kinds().empty()) {
            return std::nullopt;
        }
        return here_or_beside(world_.map(), cell, way,
                              [&](Cell at) { return state_of_fixture(at, faction_of(way)) == state; });
    }

    void offer(Cell cell, Way way, std::vector<Topic>& topics) const {
        if (spare_item_at(cell, faction_of(way)) || fixture_from(cell, way, free_to_use)) {
            topics.push_back(free_to_use);
        } else if (fixture_from(cell, way, in_use)) {
            topics.push_back(in_use);
        }
    }

    Job job_at_fixture(Cell cell) const {
        const ThingId fixture = things_.at(cell, Form::fixture);
        return {.steps = {{.action = action_,
                           .place = {cell, true},
                           .thing = fixture,
                           .amount = {things_.kind_id(fixture), 0},
                           .claim = Claim::on(space_, things_.cell(fixture))}}};
    }
    /// As with food, it takes no more than a full one's worth, so that the first to come do not take everything.
    Job job_with_item(ThingId pawn, ThingId item, int most) const {
        const Tick units = std::min(need_.lacks(pawn), need_.lasts(pawn)) / ticks_from(things_.kind_id(item));
        Step step = carrying_.pick_up(item, static_cast<int>(std::clamp<Tick>(units, 1, most)));
        step.action = action_;
        return {.steps = {step, sitting_.value().after(step)}};
    }

    Job plan(const Offer& at) const {
        if (const auto place = fixture_from(at.cell, at.way, free_to_use)) {
            return job_at_fixture(*place);
        }
        const ThingId item = spare_item_at(at.cell, at.faction());
        return job_with_item(at.pawn, item, work_.claims().unclaimed(things_, item));
    }

    std::optional<Job> plan_by_hand(ThingId pawn, Cell aim) const {
        if (!need_.wants(pawn)) {
            return std::nullopt;
        }
        if (state_of_fixture(aim, things_.owner(pawn))) {
            return job_at_fixture(aim);
        }
        ThingId item = spare_item_at(aim, things_.owner(pawn));
        for (const ThingId held : things_.cargo(pawn)) {
            if (aim == things_.cell(pawn) && ticks_from(things_.kind_id(held)) > 0) {
                item = held;
            }
        }
        if (!item) {
            return std::nullopt;
        }
        return job_with_item(pawn, item, work_.claims().unclaimed(things_, item));
    }

    static bool is_at_fixture(const Step& step) { return step.amount.count == 0; }

    std::string describe(const Step& step) const {
        if (is_at_fixture(step)) {
            return concat(def_.work(), " at the ", things_.content()[step.amount.kind].name, " at ", step.place.cell);
        }
        return concat(def_.work(), " with ", describe_load(things_.content(), step));
    }

    bool is_still_there(ThingId pawn, const Step& step) const {
        if (!things_.alive(step.thing) || !may_use(things_.owner(pawn), things_.owner(step.thing))) {
            return false;
        }
        if (is_at_fixture(step)) {
            return things_.area(step.thing).contains(step.place.cell) &&
                   pack(things_.cell(step.thing)) == step.claim.key;
        }
        const ThingId holder = things_.holder(step.thing);
        return things_.count(step.thing) >= step.amount.count && (!holder || holder == pawn);
    }

    void review(Cell cell) {
        if (const Claims::Held* held = work_.claims().find(space_, cell)) {
            const ThingId pawn = held->pawns.front();
            if (!is_still_there(pawn, work_.job(pawn)->steps.front())) {
                work_.abort(pawn, means_gone);
            }
        }
    }

    Outcome meet(const Turn& turn) {
        const Step& step = turn.step;
        if (!is_still_there(turn.pawn, step)) {
            return Outcome::failed(means_gone);
        }
        if (is_at_fixture(step) && turn.progress++ == 0) {
            return Outcome::working(def_.ticks);
        }
        if (is_at_fixture(step)) {
            need_.add(turn.pawn, need_.lacks(turn.pawn));
        } else {
            need_.add(turn.pawn, Tick{ticks_from(step.amount.kind)} * step.amount.count);
            things_.use_up(step.thing, step.amount.count, "used for " + def_.name);
        }
        return Outcome::done();
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    const Carrying& carrying_;
    Declaration def_;
    SpaceId space_;
    Need need_;
    Timer* rounds_ = nullptr;
    ActionId action_;
    std::optional<Sitting> sitting_;
    WorkId id_;
};

} // namespace

std::function<bool(ThingId)> install_declared_needs(Setup& setup) {
    World& world = setup.world();
    std::vector<const DeclaredNeed*> needs;
    if (!world.content().has_given_way("need") && !world.content().section("need").members().empty()) {
        const SpaceId space = world.work().add_space("places for needs");
        for (const Value& table : world.content().section("need").members()) {
            Declaration declaration = read_declaration(world.things(), table);
            refuse_clashes(world, declaration, table);
            needs.push_back(&setup.part<DeclaredNeed>(setup, std::move(declaration), space));
        }
    }
    return [needs = std::move(needs)](ThingId pawn) {
        return std::ranges::any_of(needs, [&](const DeclaredNeed* need) { return need->wakes(pawn); });
    };
}

} // namespace croft
