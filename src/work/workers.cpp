#include "workers.hpp"

namespace croft::detail {

Workers::Workers(Size size, const WorkRegistry& registry, Boards& boards, const Crowd& crowd, const Things& things)
    : registry_(registry), boards_(boards), crowd_(crowd), things_(things), profiles_(registry), freed_(size) {
    const auto offer = [this](Cell cell, Way way, std::vector<Topic>& topics) {
        if (const WalkerId walker = crowd_.at(cell)) {
            if (const Worker& worker = (*this)[walker.index];
                worker.state == Worker::State::idle && worker.way == way && !registry_.bounds_of(worker.thing)) {
                topics.push_back(worker.profile->number);
            }
        }
    };
    idlers_ = boards.add("idlers", {.at_for = offer, .depends_on = Interest{}, .only_on = KindSet::workers(things)},
                         BoardUse::work);
}

Worker& Workers::edit(ThingId pawn) {
    const WalkerId walker = things_.walker(pawn);
    require(static_cast<bool>(walker), "no such creature");
    return all_[walker.index];
}

void Workers::add(ThingId creature) {
    const WalkerId walker = things_.walker(creature);
    all_.grow_to(walker.index + 1);
    Worker& added = all_[walker.index];
    added.thing = creature;
    added.walker = walker;
    if (const Kind& kind = things_.kind(creature); kind.works) {
        added.profile = profiles_.of(profiles_.usual(kind));
        ++working_count_;
    }
    enlist(added);
}

void Workers::remove(Worker& worker) {
    if (worker.profile) {
        --working_count_;
    }
    worker = {.queued = worker.queued};
}

void Workers::enlist(Worker& worker) {
    worker.way = things_.way(worker.thing);
    if (worker.profile) {
        boards_.add_crew(worker.way);
    }
    free_up(worker);
}

void Workers::set_state(Worker& worker, Worker::State state) {
    if (worker.state == Worker::State::idle || state == Worker::State::idle) {
        boards_.touch(cell_of(worker), idlers_);
    }
    worker.state = state;
}

void Workers::set_preferences(Worker& worker, const Preferences& preferences) {
    worker.profile = profiles_.of(preferences);
    if (worker.state == Worker::State::idle) {
        boards_.touch(cell_of(worker), idlers_);
    }
}

void Workers::free_up(Worker& worker) {
    const bool thinks = !worker.controlled &&
                        (worker.profile || !registry_.impulses_by_kind[things_.kind_id(worker.thing).index].empty());
    set_state(worker, thinks ? Worker::State::thinking : Worker::State::unemployed);
    if (!thinks || std::exchange(worker.queued, true)) {
        return;
    }
    worker.free_since = now;
    if (Lanes::is_in_lane()) {
        freed_.here().push_back(worker.walker.index);
    } else {
        thinkers.push_back(worker.walker.index);
    }
}

void Workers::take_in_lanes() {
    freed_.each([this](std::vector<std::uint32_t>& freed) {
        thinkers.append_range(freed);
        freed.clear();
    });
}

void Workers::fields(Visitor& visit, std::span<const int> works) {
    visit("workers", all_);
    visit("thinkers", thinkers);
    if (!visit.loading()) {
        return;
    }
    require(all_.size() == crowd_.capacity() &&
                std::ranges::all_of(thinkers, [&](std::uint32_t each) { return each < all_.size(); }),
            "the workers are not those of the crowd");
    working_count_ = 0;
    for (std::uint32_t index = 0; index < all_.size(); ++index) {
        Worker& each = all_[index];
        const bool has_work = each.thing && things_.kind(each.thing).works;
        require(each.thing == things_.from_walker({index}) && each.state <= Worker::State::acting &&
                    each.has_job() != each.job.steps.empty() &&
                    each.job.done < std::max<std::size_t>(each.job.steps.size(), 1) &&
                    (each.thing || each.state == Worker::State::unemployed) &&
                    (has_work || each.state != Worker::State::idle),
                "a worker makes no sense");
        if (each.thing) {
            each.walker = {index};
            each.free_since = now;
            each.way = things_.way(each.thing);
        }
        if (has_work) {
            adopt_preferences(each, works);
            boards_.add_crew(each.way);
            ++working_count_;
        } else {
            each.profile.reset();
        }
    }
}

/// A work that the saved world did not have gets its usual priority.
void Workers::adopt_preferences(Worker& worker, std::span<const int> works) {
    const Preferences& saved = worker.profile->preferences;
    Preferences adopted = profiles_.usual(things_.kind(worker.thing));
    for (std::size_t was = 0; was < works.size(); ++was) {
        if (const int place = works[was]; place >= 0) {
            adopted.priorities[place] = std::min<std::uint8_t>(saved.priorities.at(was), Workforce::last_priority);
            adopted.set_needs(place, saved.needs(was));
        }
    }
    worker.profile = profiles_.of(adopted);
}

} // namespace croft::detail
