// Two worlds are replayed side by side, in strides, and then a tick at a time from the last stride on which they
// agreed.
#include "worlds.hpp"

#include <croft/core/named_state.hpp>

namespace croft {
namespace {

using Difference = std::optional<std::string>;
using Comparison = Difference (*)(const World&, const World&);

Difference state_difference(const World& a, const World& b) {
    const auto present = [](const World& world) { return [&world](Visitor& visit) { world.visit_present(visit); }; };
    if (hash_state(present(a)) == hash_state(present(b))) {
        return std::nullopt;
    }
    const Bytes first = write_named(present(a));
    const Bytes second = write_named(present(b));
    return NamedState(first).difference(NamedState(second)).transform([](const std::string& field) {
        return "field " + field;
    });
}

using Facts = std::vector<std::pair<std::string, std::string>>;

Facts facts_of(const World& world, ThingId thing) {
    const Things& things = world.things();
    if (!things.alive(thing)) {
        return {{"kind", "nothing"}};
    }
    const Job* job = world.work().job(thing);
    Facts facts{{"kind", things.kind(thing).name},
                {"cell", to_text(things.cell(thing))},
                {"count", to_text(things.count(thing))},
                {"health", to_text(things.health(thing))},
                {"name", in_quotes(things.name(thing))},
                {"holder", things.holder(thing) ? to_text(things.holder(thing).number()) : "nobody"},
                {"job", job != nullptr ? concat(world.work().name_of(*job), " at ", job->heading.cell) : "none"}};
    for (const Detail& detail : world.details(thing)) {
        facts.emplace_back(detail.name, detail.text.empty() ? std::to_string(detail.value) : detail.text);
    }
    return facts;
}

Difference thing_difference(const World& a, const World& b) {
    for (Index::Key key = 0; key < std::max(a.things().capacity(), b.things().capacity()); ++key) {
        const bool in_a = key < a.things().capacity() && a.things().alive(a.things().from_key(key));
        const Things& things = (in_a ? a : b).things();
        const ThingId thing = key < things.capacity() ? things.from_key(key) : ThingId{};
        std::array facts{facts_of(a, thing), facts_of(b, thing)};
        const auto [left, right] = std::ranges::mismatch(facts[0], facts[1]);
        if (left != facts[0].end() || right != facts[1].end()) {
            const std::string& field = (left != facts[0].end() ? left : right)->first;
            const auto shown = [&](int side, auto fact) {
                return fact != facts[side].end() && fact->first == field ? fact->second : "none";
            };
            return concat("thing ", thing.number(), ", ", things.describe(thing), ", field ", field, ": ",
                          shown(0, left), " against ", shown(1, right));
        }
    }
    return std::nullopt;
}

class Pair {
public:
    Pair(const std::array<WorldFile, 2>& files, const Rules& rules) : files_(files), rules_(rules) {}

    /// Prints the first tick at which a comparison finds something, if there is one.
    bool report(Comparison compare, std::ostream& out) {
        Tick agreed = rewind() - 1;
        const Tick end = std::min(replays_[0].end(), replays_[1].end());
        for (Tick stride = 1, tick = agreed + 1; agreed < end; tick = std::min(agreed + stride, end)) {
            std::ranges::for_each(replays_, [&](Replay& replay) { replay.run_to(tick); });
            const Difference found = compare(replays_[0].world(), replays_[1].world());
            if (found && tick == agreed + 1) {
                out << "tick " << tick << ": " << printable(*found) << '\n';
                return true;
            }
            if (found) {
                rewind();
                longest_ = 1;
            }
            if (!found) {
                agreed = tick;
            }
            stride = std::min(2 * stride, longest_);
        }
        return false;
    }

private:
    /// Gives the first tick that both have.
    Tick rewind() {
        replays_.clear();
        for (const WorldFile& file : files_) {
            replays_.push_back(or_throw(file.replay(rules_, 0)));
        }
        return std::max(replays_[0].world().tick(), replays_[1].world().tick());
    }

    const std::array<WorldFile, 2>& files_;
    const Rules& rules_;
    std::vector<Replay> replays_;
    Tick longest_ = 64;
};

} // namespace

int diff_command(std::span<const std::string> paths, const Rules& rules, Console console) {
    std::array files{or_throw(WorldFile::open(paths[0], WorldFile::Access::read)),
                     or_throw(WorldFile::open(paths[1], WorldFile::Access::read))};
    const auto a = or_throw(files[0].load(rules, 0));
    const auto b = or_throw(files[1].load(rules, 0));
    if (a->hash() == b->hash()) {
        console.out << "They are the same, at tick " << a->tick() << ".\n";
        return 0;
    }
    if (a->seed() != b->seed() || a->size() != b->size() || a->content().hash() != b->content().hash()) {
        const std::string_view what = a->size() != b->size() ? "sizes" : "content";
        console.out << "They were made with different " << (a->seed() != b->seed() ? "seeds" : what) << ".\n";
    }
    const bool states_differ = Pair(files, rules).report(state_difference, console.out);
    if (Pair(files, rules).report(thing_difference, console.out) || states_differ) {
        return exit_failure;
    }
    if (a->tick() != b->tick()) {
        console.out << "They agree as far as both go. One ends at tick " << a->tick() << ", and the other at tick "
                    << b->tick() << ".\n";
        return exit_failure;
    }
    const Difference saved = thing_difference(*a, *b).or_else([&] { return state_difference(*a, *b); });
    console.out << "tick " << a->tick() << ": "
                << (saved ? printable(*saved) + ", as saved, though they replay alike"
                          : "they differ only in what has yet to happen")
                << '\n';
    return exit_failure;
}

} // namespace croft
