#include <croft/rules/built_in_content.hpp>
#include <croft/rules/forestry.hpp>
#include <croft/world/setup.hpp>

namespace croft {
namespace {

enum class Task : std::uint8_t { none, chop, mine };

const Keys task_names{"none", "chop", "mine"};

Task task_for(const Kind& kind) {
    const Value* gather = kind.keys.find("gather");
    const auto task = gather != nullptr ? static_cast<Task>(gather->choice("way to gather", task_names)) : Task::none;
    if (task != Task::none && (kind.form != Form::fixture || kind.health == 0)) {
        gather->fail(concat(in_quotes(kind.name), " cannot be gathered: it must stand on a cell, and have \"health\""));
    }
    return task;
}

class Forestry {
public:
    explicit Forestry(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), marks_(world_.size()),
          space_(work_.add_space()) {
        for (const Kind& kind : world_.content().kinds()) {
            task_of_kind_.push_back(task_for(kind));
        }
        for (const Task task : {Task::chop, Task::mine}) {
            add_work(task);
        }
        setup.order<Chop>([this](const Chop& order) { return mark(order.area, Task::chop); });
        setup.order<Mine>([this](const Mine& order) { return mark(order.area, Task::mine); });
        setup.order<Cancel>([this](const Cancel& order) {
            order.area.each([&](Cell cell) { unmark(cell, "the order was cancelled"); });
            return Result<>{};
        });
        setup.on_change([this](const Change& change) {
            if (change.what == Change::What::ended && task_of_kind_[change.kind.index] != Task::none) {
                unmark(change.cell, "what it was working on is gone");
            }
        });
        setup.on_edit([this](Map::Edit edit) {
            if (marks_[edit.cell] != Task::none && marks_[edit.cell] != task_at(edit.cell)) {
                unmark(edit.cell, "what it was working on is gone");
            }
        });
        setup.explain_cell([this](Cell cell) { return explain(cell); });
        setup.explain_thing([this](ThingId thing) {
            return task_of_kind_[things_.kind_id(thing).index] != Task::none ? explain(things_.cell(thing)) : "";
        });
        setup.audit([this](Violations& violations) { audit(violations); });
    }

    void fields(Visitor& visit) {
        visit("marks", marks_);
        visit("rock_wounds", rock_wounds_);
    }

private:
    void add_work(Task task) {
        const std::string& name = task_names[std::to_underlying(task)];
        const ActionId action = work_.add_action({
            .name = name,
            .perform = [this](ThingId, const Step& step, int&) { return strike(step); },
            .describe = [this, name](const Step& step) { return concat(name, " ", describe(step.place.cell)); },
        });
        works_[std::to_underlying(task)] = work_.add_work({
            .name = name,
            .priority = 4,
            .offers = {.at =
                           [this, task](Cell cell, std::vector<Topic>& topics) {
                               if (target_from(cell, task)) {
                                   topics.push_back(0);
                               }
                           },
                       .looks_beside = true},
            .plan =
                [this, task, action](const Offer& offer) {
                    const Cell target = target_from(offer.cell, task).value_or(offer.cell);
                    return Job{.steps = {{.action = action,
                                          .place = {target, true},
                                          .thing = things_.at(target, Form::fixture),
                                          .claim = Claim::on(space_, target)}}};
                },
        });
    }

    const TerrainKind& terrain_at(Cell cell) const { return world_.content()[world_.map().terrain(cell)]; }

    /// What could be ordered on a cell.
    Task task_at(Cell cell) const {
        if (const ThingId standing = things_.at(cell, Form::fixture)) {
            return task_of_kind_[things_.kind_id(standing).index];
        }
        return terrain_at(cell).health > 0 ? Task::mine : Task::none;
    }

    /// An unclaimed mark that is offered at an open cell: its own, or that of a blocked neighbour.
    std::optional<Cell> target_from(Cell cell, Task task) const {
        const auto is_open_work = [&](Cell at) {
            return marks_[at] == task && work_.claims().find(space_, at) == nullptr;
        };
        if (is_open_work(cell)) {
            return cell;
        }
        for (const Cell side : sides) {
            if (!world_.map().open(cell + side, Way::colonist) && world_.size().contains(cell + side) &&
                is_open_work(cell + side)) {
                return cell + side;
            }
        }
        return std::nullopt;
    }

    Result<> mark(Area area, Task task) {
        area.each([&](Cell cell) {
            if (task_at(cell) == task && marks_[cell] != task) {
                marks_.edit(cell) = task;
                work_.touch(cell);
            }
        });
        return {};
    }

    void unmark(Cell cell, std::string_view reason) {
        if (marks_[cell] != Task::none) {
            marks_.edit(cell) = Task::none;
            rock_wounds_.erase(cell);
            work_.abort_claimants(space_, pack(cell), reason);
            work_.touch(cell);
        }
    }

    Outcome strike(const Step& step) {
        const Cell cell = step.place.cell;
        if (step.thing ? !things_.alive(step.thing) : terrain_at(cell).health == 0) {
            return Outcome::failed("what it was working on is gone");
        }
        if (step.thing) {
            return things_.damage(step.thing, 1, "gathered") ? Outcome::done() : Outcome::working();
        }
        const TerrainKind& rock = terrain_at(cell);
        if (++rock_wounds_[cell] < rock.health) {
            return Outcome::working();
        }
        rock_wounds_.erase(cell);
        marks_.edit(cell) = Task::none;
        world_.map().set_terrain(cell, rock.leaves);
        for (const Amount drop : rock.drops) {
            things_.create_stacks(drop, cell, "dropped");
        }
        return Outcome::done();
    }

    std::string describe(Cell cell) const {
        const ThingId standing = things_.at(cell, Form::fixture);
        return standing ? things_.describe(standing) : concat("the ", terrain_at(cell).name, " at ", cell);
    }

    std::string explain(Cell cell) const {
        const auto task = std::to_underlying(marks_[cell]);
        if (task == 0) {
            return "";
        }
        const std::string claimed = work_.why_claimed(space_, pack(cell));
        return claimed.empty()
                   ? concat("marked to ", task_names[task], ", but ", work_.why_waiting(works_[task], {cell, true}, 0))
                   : claimed;
    }

    void audit(Violations& violations) const {
        marks_.each([&](Cell cell, Task task) {
            if (task != task_at(cell)) {
                violations.push_back(concat("the mark at ", cell, " is on nothing"));
            }
        });
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    CellGrid<Task> marks_;
    std::map<Cell, int> rock_wounds_;
    SpaceId space_;
    std::array<WorkId, 3> works_;
    std::vector<Task> task_of_kind_;
};

} // namespace

Rule forestry_rule() {
    return {.name = "forestry",
            .keys = {.thing = {"gather"}},
            .content = built_in_content("forestry"),
            .install = [](Setup& setup) { setup.state<Forestry>("forestry", setup); }};
}

} // namespace croft
