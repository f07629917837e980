#include <croft/rules/built_in_content.hpp>
#include <croft/rules/forestry.hpp>
#include <croft/rules/hands.hpp>

#include <atomic>

namespace croft {
namespace {

const Keys task_names{"none", "chop", "mine"};

} // namespace

Forestry::Forestry(Setup& setup)
    : world_(setup.world()), things_(world_.things()), marks_(world_.size()), rock_(setup),
      chop_(world_.work(), world_.map(), chore_for(Task::chop)),
      mine_(world_.work(), world_.map(), chore_for(Task::mine)) {
    const auto read = [](const Value& gather, const Kind& kind) {
        const auto task = static_cast<Task>(gather.choice("way to gather", task_names));
        if (task != Task::none && (kind.form != Form::fixture || kind.health == 0)) {
            gather.fail(
                concat(in_quotes(kind.name), " cannot be gathered: it must stand on a cell, and have \"health\""));
        }
        return task;
    };
    for (const auto task : world_.content().read_each<Task>("gather", read)) {
        task_of_kind_.push_back(task.value_or(Task::none));
    }
    setup.order<Chop>([this](const Chop& order) { return mark(order.area, Task::chop); });
    setup.order<Mine>([this](const Mine& order) { return mark(order.area, Task::mine); });
    setup.mark("chop", [this](Cell cell) { return shows_mark(cell, Task::chop); });
    setup.mark("mine", [this](Cell cell) { return shows_mark(cell, Task::mine); });
    setup.preview<Chop>([this](const Chop&, Cell cell, std::vector<Amount>&) {
        return can_order(cell, Task::chop) ? "" : "there is no tree";
    });
    setup.preview<Mine>([this](const Mine&, Cell cell, std::vector<Amount>&) {
        return can_order(cell, Task::mine) ? "" : "there is no boulder or rock";
    });
    setup.order<Cancel>([this](const Cancel& order) {
        order.area.each([&](Cell cell) { cancel(corner_at(cell)); });
        return Result<>{};
    });
    using enum Change::What;
    setup.on_change({.kinds = KindSet(things_, "gather"),
                     .what = {recounted, left, ended, reowned},
                     .when = [this](const Change& change) { return marks_[change.cell] != Task::none; }},
                    [this](const Change& change) {
                        if (can_gather(change.kind)) {
                            set_mark(change.cell, Task::none, {});
                        }
                    });
    setup.on_edit([this](Map::Edit edit) {
        if (marks_[edit.cell] != Task::none && marks_[edit.cell] != task_at(edit.cell)) {
            set_mark(edit.cell, Task::none, {});
        }
    });
    setup.explain_cell([this](Cell cell) { return explain(cell); });
    setup.explain_thing(
        [this](ThingId thing) { return can_gather(things_.kind_id(thing)) ? explain(things_.cell(thing)) : ""; });
    setup.source([this](KindId wanted, Cell near) { return source_of(wanted, near); });
    Uses::add(setup, 3, [this](ThingId, const Use& order) {
        return chop_.job_at(order.aim).or_else([&] { return mine_.job_at(order.aim); });
    });
}

ChoreDef Forestry::chore_for(Task task) {
    const std::string& name = task_names[std::to_underlying(task)];
    const auto describe = [this, name](Cell cell) {
        const ThingId standing = things_.at(cell, Form::fixture);
        return concat(name, " ",
                      standing ? things_.describe(standing)
                               : concat("the ", rock_.terrain_at(cell).name, " at ", cell));
    };
    std::optional<KindTest> only_on;
    if (task == Task::chop) {
        only_on = KindSet(things_, "gather");
    }
    return {.name = name,
            .priority = 4,
            .dormant = [this, task] { return marked_[std::to_underlying(task)] == 0; },
            .ordered = [this, task](Cell cell) { return marks_[cell] == task; },
            .possible = [this, task](Cell cell) { return task_at(cell) == task; },
            .perform = [this](const Turn& turn) { return strike(turn); },
            .describe = describe,
            .skill = "gathering",
            .is_for = [this](Cell cell, FactionId faction) { return markers(cell).contains(faction); },
            .corner = [this](Cell cell) { return corner_at(cell); },
            .scope = Scope::local,
            .depends_on = Interest{.kinds = Form::fixture},
            .only_on = only_on,
            .only_near = [this](Cell cell) { return marks_.used_near(cell); }};
}

Forestry::Task Forestry::task_at(Cell cell) const {
    if (const ThingId standing = things_.at(cell, Form::fixture)) {
        return task_of_kind_[things_.kind_id(standing).index];
    }
    return rock_.is_at(cell) ? Task::mine : Task::none;
}

bool Forestry::can_order(Cell cell, Task task) const {
    const ThingId standing = things_.at(cell, Form::fixture);
    return task_at(cell) == task && (!standing || may_use(world_.faction(), things_.owner(standing)));
}

FactionSet Forestry::markers(Cell corner) const {
    return marks_[corner] != Task::none ? FactionSet{markers_[corner] ^ 1} : FactionSet{};
}

bool Forestry::shows_mark(Cell cell, Task task) const {
    const Cell corner = corner_at(cell);
    return marks_[corner] == task && (!things_.acting() || markers(corner).contains(things_.acting()));
}

Result<> Forestry::mark(Area area, Task task) {
    area.each([&](Cell cell) {
        if (can_order(cell, task)) {
            FactionSet factions = markers(corner_at(cell));
            factions.insert(world_.faction());
            set_mark(corner_at(cell), task, factions);
        }
    });
    return {};
}

void Forestry::cancel(Cell corner) {
    FactionSet factions = markers(corner);
    if (factions.contains(world_.faction())) {
        (marks_[corner] == Task::chop ? chop_ : mine_).abort(corner, "the order was cancelled");
        factions.erase(world_.faction());
        set_mark(corner, factions.empty() ? Task::none : marks_[corner], factions);
        // Whoever wants the ground cleared marks it again.
        world_.work().touch(corner);
    }
}

/// It may be called in a lane, where nothing reads the counts.
void Forestry::set_mark(Cell corner, Task task, FactionSet factions) {
    if (marks_[corner] == task && markers(corner) == factions) {
        return;
    }
    const Task before = std::exchange(marks_.edit(corner), task);
    std::atomic_ref(marked_[std::to_underlying(before)]).fetch_sub(1, std::memory_order_relaxed);
    std::atomic_ref(marked_[std::to_underlying(task)]).fetch_add(1, std::memory_order_relaxed);
    if (const std::uint32_t stored = task != Task::none ? factions.bits ^ 1 : 0; stored != markers_[corner]) {
        markers_.edit(corner) = stored;
    }
    chop_.touch(corner);
    mine_.touch(corner);
}

Outcome Forestry::strike(const Turn& turn) {
    if (const ThingId standing = things_.at(turn.cell(), Form::fixture)) {
        int harm = 0;
        Outcome outcome = turn.labour_on(harm, things_.health(standing));
        const Cell corner = things_.cell(standing);
        if (things_.damage(standing, harm, "gathered")) {
            set_mark(corner, Task::none, {});
        }
        return outcome;
    }
    Outcome outcome = rock_.dig(turn);
    if (outcome.is_done()) {
        set_mark(turn.cell(), Task::none, {});
    }
    return outcome;
}

void Forestry::fields(Visitor& visit) {
    visit.bound<Task>(marked_.size());
    visit("marks", marks_);
    visit("marked", marked_);
    visit("markers", markers_);
    rock_.visit_as("rock_harm", visit);
}

Rule forestry_rule() {
    return {.name = "forestry",
            .keys = {.thing = {"gather"}, .wild = {"gather"}},
            .content = built_in_content("forestry"),
            .install = [](Setup& setup) { setup.state<Forestry>("forestry", setup); },
            .after = {"hands"}};
}

} // namespace croft
