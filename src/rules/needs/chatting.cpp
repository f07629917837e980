// A lonely colonist waits at a hearth, or where it is, for a second. Any other that is lonely or idle comes.
#include "chatting.hpp"

#include <croft/rules/hands.hpp>
#include <croft/work/by_walk.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

constexpr int chatting_ticks = 150;
constexpr int waits_for_company = 600;
constexpr int tries_again_after = 4000;
constexpr int meeting_range = 40;

class Chatting {
public:
    explicit Chatting(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), hearths_(things_, "hearth"),
          sociable_(things_, "loneliness"),
          loneliness_(setup, "loneliness", [this](ThingId pawn) { rouse_if_lonely(pawn); }),
          chatted_(setup, "had_a_chat"), space_(work_.add_space("chats")) {
        tried_ = &world_.clocks().add({.name = "sought company",
                                       .by_kind = sociable_.durations({tries_again_after, 25}),
                                       .starts = [](KindId) { return false; },
                                       .expire = [this](ThingId pawn) { rouse_if_lonely(pawn); }});
        const auto seek = [this](const Turn& turn) {
            tried_->start(turn.pawn);
            return Outcome::done();
        };
        seek_ = work_.add_action({.name = "chat",
                                  .perform = seek,
                                  .describe = [](const Step&) { return "look for company"; },
                                  .scope = Scope::local});
        chat_ = work_.add_action({.name = "chat",
                                  .perform = [this](const Turn& turn) { return chat(turn); },
                                  .describe = [](const Step& step) { return concat("chat at ", step.place.cell); }});
        Offers offers = Offers::where([this](Cell cell, Way way) { return has_one_waiting(cell, faction_of(way)); });
        offers.depends_on = Interest{.spaces = {space_}};
        id_ = work_.add_work({
            .name = "chat",
            .priority = Workforce::last_priority,
            .offers = offers,
            .able = [](const Kind& kind) { return kind.key("loneliness") != nullptr; },
            .plan = [this](const Offer& offer) { return Job{.steps = {chat_at(offer.cell)}}; },
            .worth_a_trek = false,
        });
        work_.add_impulse({[](const Kind& kind) { return kind.works; },
                           [this](ThingId pawn, Router& router) { return plan(pawn, router); }});
        Thought::condition(setup, "lonely", [this](ThingId pawn) { return loneliness_.has_run_out(pawn); });
        Uses::add(setup, 3, [this](ThingId pawn, const Use& order) -> std::optional<Job> {
            const ThingId other = things_.at(order.aim, Form::creature);
            if (other == pawn || !sociable_.contains(pawn) || !sociable_.contains(other)) {
                return std::nullopt;
            }
            return Job{.steps = {{.action = chat_, .place = {order.aim, true}, .thing = other}}};
        });
    }

private:
    void rouse_if_lonely(ThingId pawn) {
        if (loneliness_.wants(pawn)) {
            work_.rouse(pawn);
        }
    }

    bool has_one_waiting(Cell cell, FactionId faction) const {
        const Claims::Held* held = work_.claims().find(space_, cell);
        return held != nullptr && held->amount == 1 && things_.owner(held->pawns.front()) == faction &&
               !work_.job(held->pawns.front())->let_in;
    }

    Step chat_at(Cell cell) const {
        return {.action = chat_,
                .place = {cell, true},
                .claim = {.space = space_, .key = pack(cell), .limit = 2},
                .wait = {.timeout = waits_for_company, .company = 2, .seats = 2}};
    }

    std::optional<Job> plan(ThingId pawn, Router& router) const {
        if (!loneliness_.wants(pawn) || tried_->running(pawn) || work_.priority(pawn, id_) == 0) {
            return std::nullopt;
        }
        const Cell from = things_.cell(pawn);
        const Shelf* waiting = work_.board(id_).shelf(work_.zone_of(pawn), 0);
        const ByWalk walk(world_.navigator(), router, from, things_.way(pawn));
        auto place = waiting != nullptr ? walk.best(Shelves(*waiting), {.range = meeting_range}) : std::nullopt;
        const auto if_ours = [&](ThingId each) {
            return may_use(things_.owner(pawn), things_.owner(each)) ? std::optional(0) : std::nullopt;
        };
        const ThingId hearth =
            place ? ThingId{} : walk.best(things_, hearths_, {.range = meeting_range, .bonus = if_ours});
        for (const Cell cell : {hearth ? goal_at(world_, pawn, hearth).cell : from, from}) {
            if (!place && work_.claims().find(space_, cell) == nullptr) {
                place = cell;
            }
        }
        return place.transform(
            [&](Cell cell) { return Job{.steps = {{.action = seek_, .place = {from, true}}, chat_at(cell)}}; });
    }

    Outcome chat(const Turn& turn) {
        if (turn.progress++ > 0) {
            loneliness_.add(turn.pawn, loneliness_.lacks(turn.pawn));
            chatted_.give(turn.pawn);
            return Outcome::done();
        }
        // One who is spoken to by hand need not stop, but must be there.
        const ThingId other = turn.step.thing;
        if (other &&
            (!things_.alive(other) || steps_between(things_.cell(other), things_.cell(turn.pawn)) > hand_reach)) {
            return Outcome::failed("the other had walked off");
        }
        return Outcome::working(chatting_ticks);
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    KindSet hearths_;
    KindSet sociable_;
    Need loneliness_;
    Thought chatted_;
    SpaceId space_;
    Timer* tried_ = nullptr;
    ActionId seek_;
    ActionId chat_;
    WorkId id_;
};

} // namespace

void install_chatting(Setup& setup) {
    setup.part<Chatting>(setup);
}

} // namespace croft
