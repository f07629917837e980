#include "groups.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/hearths.hpp>

namespace croft {
namespace {

constexpr Tick guard_ticks = 6 * ticks_per_hour;
constexpr int guard_sight = 12;
constexpr int guard_looks_every = 30;

struct Post {
    Cell cell;
    Tick until = 0;
    bool is_held = false; ///< it then has no end

    void fields(auto& visit) {
        visit("cell", cell);
        visit("until", until);
        visit("is_held", is_held);
    }
};

class Groups {
public:
    Groups(Setup& setup, Combat& combat, Defence& defence)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), combat_(combat), defence_(defence),
          router_(world_.navigator()), posts_(setup.component<Post>("posts")) {
        guard_ =
            work_.add_action({.name = "guard",
                              .perform = [this](const Turn& turn) { return guard(turn); },
                              .describe = [](const Step& step) { return concat("stand guard at ", step.place.cell); },
                              .looks_every = guard_looks_every});
        hold_ = work_.add_action(
            {.name = "hold",
             .perform = [this](const Turn& turn) { return hold(turn); },
             .describe = [](const Step& step) { return concat("hold its position at ", step.place.cell); }});
        defence.leave_alone(hold_);
        setup.alert_about_workers("holding", [this](ThingId pawn) { return holds_position(pawn); });
        work_.add_impulse({[](const Kind& kind) { return kind.works; },
                           [this](ThingId pawn, Router& router) { return plan(pawn, router); }});
        setup.order<Send>([this](const Send& order) {
            return members(order).and_then(
                [&](const auto& pawns) { return send(pawns, {order.to, world_.tick() + guard_ticks}); });
        });
        setup.order<HoldPosition>([this](const HoldPosition& order) {
            return members(order).and_then([&](const auto& pawns) { return hold_position(pawns, order.to); });
        });
        setup.preview_whole<Attack>([this](const Attack& order) {
            const auto pawns = members(order);
            const ThingId target = things_.at(order.aim, Form::creature);
            if (!pawns || !target || !combat_.may_attack(pawns->front(), target)) {
                return Preview{.cells = things_.at(order.aim, Form::fixture) ? -1 : 0};
            }
            return Preview{.cells = 1, .does = "attack " + things_.describe(target)};
        });
        setup.order<Attack>([this](const Attack& order) {
            return members(order).and_then([&](const auto& pawns) { return attack(pawns, order.aim); });
        });
        setup.order<Dismiss>([this](const Dismiss& order) {
            return members(order).transform([&](const auto& pawns) {
                for (const ThingId pawn : pawns) {
                    posts_.erase(pawn);
                    const Job* job = work_.job(pawn);
                    if ((job != nullptr && job->steps.back().action == guard_) || work_.is_doing(pawn, hold_) ||
                        combat_.is_fighting(pawn)) {
                        work_.abort(pawn, "it was dismissed");
                    }
                }
            });
        });
    }

private:
    Result<std::vector<ThingId>> members(const Group& group) const {
        std::vector<ThingId> pawns = fighters_of(world_, combat_.fitness(), group);
        if (pawns.empty()) {
            return refuse("the group has no living colonist who is not under direct control");
        }
        return pawns;
    }

    void post(ThingId pawn, Post where) {
        posts_[pawn] = where;
        if (auto job = plan(pawn, router_)) {
            work_.assign(pawn, std::move(*job));
        }
    }

    Result<> hold_position(const std::vector<ThingId>& pawns, std::optional<Cell> to) {
        if (to) {
            return send(pawns, {.cell = *to, .is_held = true});
        }
        for (const ThingId pawn : pawns) {
            post(pawn, {.cell = things_.cell(pawn), .is_held = true});
        }
        return {};
    }

    /// They take the cells round the post's.
    Result<> send(std::vector<ThingId> pawns, Post about) {
        const Cell to = about.cell;
        const Navigator& navigator = world_.navigator();
        std::erase_if(pawns,
                      [&](ThingId pawn) { return !navigator.reachable(things_.cell(pawn), {to}, things_.way(pawn)); });
        if (pawns.empty()) {
            return refuse(concat("none of the group has a way to ", to));
        }
        auto next = pawns.begin();
        spiral(to, world_.size().area(), max_map_side, [&](Cell cell) {
            if (navigator.reachable(to, {cell}, things_.way(*next)) && !hearths_.is_in_one(cell)) {
                post(*next++, {cell, about.until, about.is_held});
            }
            return next != pawns.end();
        });
        return {};
    }

    Result<> attack(std::vector<ThingId> pawns, Cell aim) {
        const ThingId target =
            things_.at(aim, Form::creature) ? things_.at(aim, Form::creature) : things_.at(aim, Form::fixture);
        if (!target || !combat_.may_attack(pawns[0], target)) {
            return refuse(concat("there is nothing to attack at ", aim));
        }
        std::erase_if(pawns, [&](ThingId pawn) { return !combat_.can_reach(pawn, target); });
        if (pawns.empty()) {
            return refuse(concat("none of the group can reach ", things_.describe(target)));
        }
        for (const ThingId pawn : pawns) {
            work_.assign(pawn, defence_.armed_for(pawn, combat_.attack(pawn, target), Defence::arms_within, router_));
        }
        return {};
    }

    bool is_posted(ThingId pawn) const {
        const Post* post = posts_.find(pawn);
        return post != nullptr && (post->is_held || post->until > world_.tick()) && !hearths_.is_in_one(post->cell) &&
               world_.navigator().reachable(things_.cell(pawn), {post->cell}, things_.way(pawn));
    }

    bool holds_position(ThingId pawn) const {
        const Post* post = std::as_const(posts_).find(pawn);
        return post != nullptr && post->is_held;
    }

    std::optional<Job> plan(ThingId pawn, Router& router) const {
        if (!is_posted(pawn)) {
            return std::nullopt;
        }
        const Cell cell = std::as_const(posts_).find(pawn)->cell;
        if (holds_position(pawn)) {
            return Job{.steps = {{.action = hold_, .place = {cell}}}};
        }
        const Step step{.action = guard_, .place = {cell}};
        return defence_.armed_for(pawn, step, Defence::arms_within, router);
    }

    Outcome guard(const Turn& turn) {
        if (const ThingId enemy = combat_.nearest_enemy(turn.pawn, guard_sight)) {
            const Outcome outcome = combat_.engage(turn, enemy);
            return outcome.is_done() ? Outcome::working() : outcome;
        }
        if (!is_posted(turn.pawn) || (turn.there && work_.has_open_urge(turn.pawn))) {
            return Outcome::done();
        }
        if (is_lost_in_the_press(turn)) {
            posts_[turn.pawn].cell = things_.cell(turn.pawn);
            return Outcome::done();
        }
        return turn.heading == turn.step.place ? Outcome::working(guard_looks_every) : Outcome::go(turn.step.place);
    }

    /// In a great company, one who is held up among the others near the post stands guard there.
    bool is_lost_in_the_press(const Turn& turn) const {
        constexpr std::size_t great_company = 40;
        constexpr int near_the_post = 48;
        const ThingId ahead = things_.from_walker(world_.crowd().in_the_way_of(things_.walker(turn.pawn)));
        return !turn.there && ahead && posts_.size() >= great_company && std::as_const(posts_).find(ahead) != nullptr &&
               steps_between(things_.cell(turn.pawn), turn.cell()) <= near_the_post;
    }

    Outcome hold(const Turn& turn) {
        if (const ThingId enemy = combat_.nearest_enemy(turn.pawn, 2); enemy && combat_.can_strike(turn.pawn, enemy)) {
            const Outcome outcome = combat_.engage(turn, enemy);
            return outcome.is_done() ? Outcome::working() : outcome;
        }
        return is_posted(turn.pawn) && !work_.has_open_urge(turn.pawn) ? Outcome::working(Combat::looks_every)
                                                                       : Outcome::done();
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Combat& combat_;
    const Defence& defence_;
    Router router_;
    Pool<Post>& posts_;
    Hearths hearths_{world_};
    ActionId guard_;
    ActionId hold_;
};

} // namespace

std::vector<ThingId> fighters_of(const World& world, const Fitness& fitness, const Group& group) {
    const Things& things = world.things();
    std::vector<ThingId> pawns;
    for (const std::string& name : group.who) {
        pawns.push_back(things.named(name));
    }
    if (group.from) {
        std::ranges::copy_if(things.creatures(), std::back_inserter(pawns),
                             [&](ThingId pawn) { return group.from->contains(things.cell(pawn)); });
    }
    std::erase_if(pawns, [&](ThingId pawn) {
        return !pawn || !things.kind(pawn).works || things.owner(pawn) != world.faction() ||
               world.work().is_controlled(pawn) || !fitness.can_fight(pawn);
    });
    std::ranges::sort(pawns);
    pawns.erase(std::ranges::unique(pawns).begin(), pawns.end());
    return pawns;
}

std::optional<Objection> Group::check(const Content& /*content*/) const {
    if (who.empty() && !from) {
        return Objection{"", R"(a group needs "who", a list of names, or "from", an area)"};
    }
    return std::nullopt;
}

void install_groups(Setup& setup, Combat& combat, Defence& defence) {
    setup.part<Groups>(setup, combat, defence);
}

} // namespace croft
