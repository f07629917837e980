#include <croft/rules/built_in_content.hpp>
#include <croft/rules/forestry.hpp>
#include <croft/rules/hands.hpp>

namespace croft {
namespace {

const Keys task_names{"none", "chop", "mine"};

} // namespace

Forestry::Forestry(Setup& setup)
    : world_(setup.world()), things_(world_.things()), marks_(world_.size()),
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
    setup.mark("chop", [this](Cell cell) { return marks_[cell] == Task::chop; });
    setup.mark("mine", [this](Cell cell) { return marks_[cell] == Task::mine; });
    setup.preview<Chop>([this](const Chop&, Cell cell, std::vector<Amount>&) {
        return task_at(cell) == Task::chop ? "" : "there is no tree";
    });
    setup.preview<Mine>([this](const Mine&, Cell cell, std::vector<Amount>&) {
        return task_at(cell) == Task::mine ? "" : "there is no boulder or rock";
    });
    setup.order<Cancel>([this](const Cancel& order) {
        order.area.each([&](Cell cell) {
            if (marks_[cell] != Task::none) {
                (marks_[cell] == Task::chop ? chop_ : mine_).abort(cell, "the order was cancelled");
                set_mark(cell, Task::none);
            }
        });
        return Result<>{};
    });
    setup.on_change([this](const Change& change) {
        if (change.what == Change::What::ended && can_gather(change.kind)) {
            set_mark(change.cell, Task::none);
        }
    });
    setup.on_edit([this](Map::Edit edit) {
        if (edit.ways_changed && rock_wounds_[edit.cell] != 0) {
            rock_wounds_.edit(edit.cell) = 0;
        }
        if (marks_[edit.cell] != Task::none && marks_[edit.cell] != task_at(edit.cell)) {
            set_mark(edit.cell, Task::none);
        }
    });
    setup.explain_cell([this](Cell cell) { return explain(cell); });
    setup.explain_thing(
        [this](ThingId thing) { return can_gather(things_.kind_id(thing)) ? explain(things_.cell(thing)) : ""; });
    Uses::add(setup, 3, [this](ThingId, const Use& order) {
        return chop_.job_at(order.aim).or_else([&] { return mine_.job_at(order.aim); });
    });
}

ChoreDef Forestry::chore_for(Task task) {
    const std::string& name = task_names[std::to_underlying(task)];
    const auto describe = [this, name](Cell cell) {
        const ThingId standing = things_.at(cell, Form::fixture);
        return concat(name, " ",
                      standing ? things_.describe(standing) : concat("the ", terrain_at(cell).name, " at ", cell));
    };
    return {.name = name,
            .priority = 4,
            .dormant = [this, task] { return marked_[std::to_underlying(task)] == 0; },
            .ordered = [this, task](Cell cell) { return marks_[cell] == task; },
            .possible = [this, task](Cell cell) { return task_at(cell) == task; },
            .perform = [this](const Turn& turn) { return strike(turn); },
            .describe = describe,
            .skill = "gathering"};
}

Forestry::Task Forestry::task_at(Cell cell) const {
    if (const ThingId standing = things_.at(cell, Form::fixture)) {
        return task_of_kind_[things_.kind_id(standing).index];
    }
    return terrain_at(cell).health > 0 ? Task::mine : Task::none;
}

Result<> Forestry::mark(Area area, Task task) {
    area.each([&](Cell cell) {
        if (task_at(cell) == task) {
            set_mark(cell, task);
        }
    });
    return {};
}

void Forestry::set_mark(Cell cell, Task task) {
    if (marks_[cell] != task) {
        --marked_[std::to_underlying(std::exchange(marks_.edit(cell), task))];
        ++marked_[std::to_underlying(task)];
        world_.work().touch(cell);
    }
}

Outcome Forestry::strike(const Turn& turn) {
    const Cell cell = turn.cell();
    if (const ThingId standing = things_.at(cell, Form::fixture)) {
        int harm = 0;
        const Outcome outcome = turn.labour_on(harm, things_.health(standing));
        things_.damage(standing, harm, "gathered");
        return outcome;
    }
    const TerrainKind& rock = terrain_at(cell);
    if (const Outcome going_on = turn.labour_on(rock_wounds_.edit(cell), rock.health); !going_on.is_done()) {
        return going_on;
    }
    rock_wounds_.edit(cell) = 0;
    set_mark(cell, Task::none);
    world_.map().set_terrain(cell, rock.leaves);
    for (const Amount drop : rock.drops) {
        things_.create_stacks(drop, cell, "dropped");
    }

    return Outcome::done();
}

void Forestry::fields(Visitor& visit) {
    visit.bound<Task>(marked_.size());
    visit("marks", marks_);
    visit("marked", marked_);
    visit("rock_harm", rock_wounds_);
}

Rule forestry_rule() {
    return {.name = "forestry",
            .keys = {.thing = {"gather"}, .wild = {"gather"}},
            .content = built_in_content("forestry"),
            .install = [](Setup& setup) { setup.state<Forestry>("forestry", setup); },
            .after = {"hands"}};
}

} // namespace croft
