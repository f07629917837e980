// `do_now`. An errand outlasts one job, so that whoever is sent to a site brings its items and then builds it.
#include "errands.hpp"

namespace croft {
namespace {

constexpr Tick errand_ticks = 3000;

struct Errand {
    Cell aim;
    Tick until = 0;

    void fields(auto& visit) {
        visit("aim", aim);
        visit("until", until);
    }
};

class Errands {
public:
    Errands(Setup& setup, const Uses& uses)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), uses_(uses),
          errands_(setup.component<Errand>("errands")), router_(world_.navigator()) {
        work_.add_impulse({[](const Kind& kind) { return kind.works; },
                           [this](ThingId pawn, Router& router) { return carry_on(pawn, router); }});
        setup.order<DoNow>([this](const DoNow& order) {
            return pawn_named(things_, order.who).and_then([&](ThingId pawn) { return send(pawn, order.aim); });
        });
        setup.preview_whole<DoNow>([this](const DoNow& order) {
            const auto job =
                pawn_named(things_, order.who).and_then([&](ThingId pawn) { return plan(pawn, order.aim); });
            return job ? preview_of_job(work_, *job, order.aim) : Preview{.objection = job.error().cause};
        });
    }

private:
    Result<Job> plan(ThingId pawn, Cell aim) {
        if (!things_.kind(pawn).works || work_.is_controlled(pawn)) {
            return refuse(concat(things_.describe(pawn), " takes no work"));
        }
        if (!world_.navigator().reachable(things_.cell(pawn), {aim, true}, things_.way(pawn))) {
            return refuse(concat(things_.describe(pawn), " has no way to ", aim));
        }
        if (auto ordered = work_.job_at(pawn, aim, router_)) {
            return *ordered;
        }
        const auto by_hand = uses_.plan(pawn, {.aim = aim}, Uses::bare_ground);
        if (!by_hand || trespasses(world_, pawn, *by_hand)) {
            const std::string why = world_.why(aim);
            return refuse(why.empty() ? concat("there is nothing to do at ", aim) : why);
        }
        return *by_hand;
    }

    Result<> send(ThingId pawn, Cell aim) {
        return plan(pawn, aim).transform([&](Job job) {
            errands_[pawn] = {aim, world_.tick() + errand_ticks};
            if (job.work) {
                work_.assign(pawn, std::move(job));
            } else {
                take_over_work(work_, pawn, std::move(job));
            }
        });
    }

    std::optional<Job> carry_on(ThingId pawn, Router& router) const {
        const Errand* errand = errands_.size() > 0 ? std::as_const(errands_).find(pawn) : nullptr;
        if (errand == nullptr || errand->until <= world_.tick()) {
            return std::nullopt;
        }
        return work_.job_at(pawn, errand->aim, router);
    }

    World& world_;
    const Things& things_;
    Workforce& work_;
    const Uses& uses_;
    Pool<Errand>& errands_;
    Router router_;
};

} // namespace

bool trespasses(const World& world, ThingId pawn, const Job& job) {
    const Things& things = world.things();
    const auto is_anothers = [&](ThingId thing) {
        return things.alive(thing) && !may_use(things.owner(pawn), things.owner(thing));
    };
    return std::ranges::any_of(job.steps, [&](const Step& step) {
        const Claims::Held* held = world.work().claims().find(step.claim.space, step.claim.key);
        if (held != nullptr && std::ranges::any_of(held->pawns, is_anothers)) {
            return true;
        }
        if (things.alive(step.thing)) {
            return things.kind(step.thing).form != Form::creature && is_anothers(step.thing);
        }
        return std::ranges::any_of(std::array{Form::fixture, Form::floor, Form::site},
                                   [&](Form form) { return is_anothers(things.at(step.place.cell, form)); });
    });
}

void take_over_work(Workforce& work, ThingId pawn, Job job) {
    work.abort(pawn, "it was given another job");
    for (const Step& step : job.steps) {
        work.abort_claimants(step.claim.space, step.claim.key, "its work was taken over by hand");
    }
    work.assign(pawn, std::move(job));
}

Preview preview_of_job(const Workforce& work, const Job& job, Cell aim) {
    const auto at_aim = std::ranges::find(job.steps, aim, [](const Step& step) { return step.place.cell; });
    const Step& step = at_aim != job.steps.end() ? *at_aim : job.steps.back();
    return {.cells = 1, .does = work.actions()[step.action.index].describe(step)};
}

void install_errands(Setup& setup, const Uses& uses) {
    setup.part<Errands>(setup, uses);
}

} // namespace croft
