#include "watering.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/clearing.hpp>
#include <croft/rules/farming.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

constexpr int tilling_ticks = 30;
constexpr int sowing_ticks = 10;
constexpr int harvesting_ticks = 15;

bool can_be_sown(const Kind& kind) {
    const Value* grow = kind.keys.find("grow");
    return grow != nullptr && grow->is_table() && kind.form == Form::fixture && kind.cover.barrier == Barrier::none &&
           !kind.is_large();
}

struct Plot {
    KindId crop; ///< none where pawns do not farm by themselves
    bool tilled = false;
    FactionId faction = first_faction;

    friend bool operator==(Plot, Plot) = default;
    void fields(auto& visit) {
        visit("crop", crop);
        visit("tilled", tilled);
        visit("faction", faction);
    }
};

class Farming {
public:
    explicit Farming(Setup& setup)
        : world_(setup.world()), things_(world_.things()), growth_(setup.needed<Growth>()),
          clearing_(setup.needed<Clearing>()), user_(clearing_.add_user()), plants_(things_, "grow"),
          plots_(world_.size()),
          watering_(setup, [this](Cell cell) { return plots_[cell].crop ? plots_[cell].faction : FactionId{}; }),
          till_(world_.work(), world_.map(), tilling()), sow_(world_.work(), world_.map(), sowing()),
          harvest_(world_.work(), world_.map(), harvesting()) {
        for (const TerrainKind& terrain : world_.content().terrains()) {
            fertile_.push_back(terrain.keys.flag("fertile"));
        }
        setup.order<Farm>([this](const Farm& order) { return lay_out(order); });
        setup.order<EditField>([this](const EditField& order) { return edit(order); });
        setup.settings([this](Cell cell) { return settings_at(cell); });
        setup.source([this](KindId wanted, Cell near) { return source_of(wanted, near); });
        setup.mark("plot",
                   [this](Cell cell) { return plots_[cell].crop && things_.is_open_to_view(plots_[cell].faction); });
        setup.mark("tilled", [this](Cell cell) { return plots_[cell].tilled; });
        setup.preview<Farm>([this](const Farm&, Cell cell, std::vector<Amount>&) {
            return can_lay_out(cell) ? "" : "the ground is not fertile, or is built on or taken";
        });
        setup.order<Cancel>([this](const Cancel& order) {
            order.area.each([&](Cell cell) {
                if (is_own(cell)) {
                    set(cell, {});
                }
            });
            return Result<>{};
        });
        const auto needs_review = [this](Cell cell) {
            return plots_[cell] != Plot{} && (!is_arable(cell) || watering_.needs_review(cell));
        };
        setup.on_touch({.kinds = {Form::fixture, Form::floor, Form::site}}, needs_review, [this](Cell cell) {
            set(cell, is_arable(cell) ? plots_[cell] : Plot{});
            watering_.review(cell);
        });
        setup.explain_cell([this](Cell cell) { return explain(cell); });
        setup.explain_thing(
            [this](ThingId thing) { return plants_.contains(thing) ? explain(things_.cell(thing)) : ""; });
        Uses::add(setup, 6, [this](ThingId, const Use& order) { return harvest_.job_at(order.aim); });
        Uses::add(setup, Uses::bare_ground, [this](ThingId, const Use& order) { return plan_by_hand(order); });
    }

    void fields(Visitor& visit) {
        visit("plots", plots_);
        visit("plot_count", plot_count_);
        visit("watering", watering_);
    }

private:
    ChoreDef chore(const std::string& name, int ticks, bool (Farming::*possible)(Cell) const,
                   void (Farming::*finish)(const Step&)) {
        const auto perform = [=, this](const Turn& turn) {
            if (Outcome going_on = turn.labour_for(ticks); !going_on.is_done()) {
                return going_on;
            }
            (this->*finish)(turn.step);
            return Outcome::done();
        };
        return {.name = name,
                .priority = 3,
                .dormant = [this] { return plot_count_ == 0; },
                .ordered = [this](Cell cell) { return static_cast<bool>(plots_[cell].crop); },
                .possible = [=, this](Cell cell) { return (this->*possible)(cell); },
                .perform = perform,
                .describe = [name](Cell cell) { return concat(name, " the plot at ", cell); },
                .skill = "farming",
                .is_for = [this](Cell cell, FactionId faction) { return plots_[cell].faction == faction; },
                .scope = Scope::local,
                .depends_on = Interest{.kinds = Form::fixture},
                .only_near = [this](Cell cell) { return plots_.used_near(cell); }};
    }
    ChoreDef tilling() {
        ChoreDef def = chore("till", tilling_ticks, &Farming::can_till, &Farming::till);
        def.depends_on = Interest{.kinds = {Form::fixture, Form::floor, Form::site, Form::item}};
        return def;
    }
    ChoreDef sowing() { return chore("sow", sowing_ticks, &Farming::can_sow, &Farming::sow); }
    ChoreDef harvesting() {
        ChoreDef def = chore("harvest", harvesting_ticks, &Farming::can_harvest, &Farming::harvest);
        def.only_on = plants_;
        return def;
    }

    /// Fertile, with nothing on it but plants and what can be cleared away.
    bool is_arable(Cell cell) const {
        const auto can_go = [&](Form form) {
            return !things_.at(cell, form) || plants_.contains(things_.at(cell, form));
        };
        return fertile_[world_.map().terrain(cell).index] && world_.map().open(cell, any_walker) &&
               can_go(Form::site) && can_go(Form::floor) && (can_go(Form::fixture) || clearing_.obstruction(cell));
    }

    /// Whether it is the acting faction's plot, or nobody's.
    bool is_own(Cell cell) const { return plots_[cell] == Plot{} || plots_[cell].faction == world_.faction(); }

    bool can_lay_out(Cell cell) const {
        const ThingId standing = things_.at(cell, Form::fixture);
        return is_arable(cell) && is_own(cell) && (!standing || may_use(world_.faction(), things_.owner(standing)));
    }

    bool would_burn(KindId crop, Cell cell) const { return crop && clearing_.would_harm(crop, cell); }

    /// Plots by a hearth are laid out too, and lie fallow for as long as it is there.
    Result<> lay_out(const Farm& order) {
        bool any = false;
        order.area.each([&](Cell cell) {
            if (can_lay_out(cell)) {
                const ThingId standing = things_.at(cell, Form::fixture);
                const bool sown = standing && things_.kind_id(standing) == order.kind && !clearing_.obstruction(cell);
                set(cell, {order.kind, plots_[cell].tilled || sown, world_.faction()});
                any = true;
            }
        });
        return any ? Result<>{} : refuse(concat("no cell of ", order.area, " is fertile and free of buildings"));
    }

    /// None unless it is a plot of the acting faction.
    std::vector<Cell> field_at(Cell cell) const {
        const KindId crop = plots_[cell].crop;
        const auto is_alike = [&](Cell other) { return plots_[other].crop == crop && is_own(other); };
        return crop && is_own(cell) ? joined_cells(world_.size(), cell, is_alike) : std::vector<Cell>{};
    }

    Result<> edit(const EditField& order) {
        const std::vector<Cell> field = field_at(order.at);
        for (const Cell cell : field) {
            set(cell, order.remove ? Plot{} : Plot{order.kind, plots_[cell].tilled, world_.faction()});
        }
        return field.empty() ? refuse(concat("there is no field at ", order.at)) : Result<>{};
    }

    PlaceSettings settings_at(Cell cell) const {
        const std::vector<Cell> field = field_at(cell);
        if (field.empty()) {
            return {};
        }
        const std::string order = R"(do = "edit_field", kind = )" + toml_text(world_.content()[plots_[cell].crop].name);
        const PlaceSettings::Row row{
            .order = order, .editable = {"kind"}, .buttons = {{"remove", order + ", remove = true"}}};
        return {.sort = "field", .at = cell, .rows = {row}, .outline = tint_of(field)};
    }

    std::optional<ChainLink> source_of(KindId wanted, Cell near) const {
        constexpr int field_range = 128;
        const Content& content = world_.content();
        const KindSet crops = plants_.those([&](KindId kind) {
            return can_be_sown(content[kind]) && std::ranges::contains(growth_.yields(kind), wanted, &Amount::kind);
        });
        if (crops.kinds().empty()) {
            return std::nullopt;
        }
        const std::string& crop = content[crops.kinds().front()].name;
        const ThingId sown = crops.nearest(near, field_range, [&](ThingId plant) {
            return plots_[things_.cell(plant)].crop && is_own(things_.cell(plant));
        });
        return ChainLink{.text = concat(content[wanted].name, " grows in fields, and ",
                                        sown ? "what is sown is not in yet" : "none is sown"),
                         .cell = sown ? std::optional(things_.cell(sown)) : std::nullopt,
                         .remedy = R"(do = "farm", kind = )" + toml_text(crop),
                         .remedy_text = "lay out a field"};
    }

    void set(Cell cell, Plot plot) {
        const Plot before = plots_[cell];
        if (plot == before) {
            return;
        }
        plots_.edit(cell) = plot;
        if (before == Plot{}) {
            ++plot_count_;
        } else if (plot == Plot{}) {
            --plot_count_;
        }
        const auto ground = plot.tilled ? Clearing::Ground::reserved : Clearing::Ground::to_clear;
        clearing_.set(user_, cell, plot == Plot{} ? Clearing::Ground::free : ground, plot.faction);
        watering_.review(cell);
        world_.work().touch(cell);
    }

    bool can_till(Cell cell) const {
        return !plots_[cell].tilled && is_arable(cell) && !clearing_.litter(cell) && !can_harvest(cell);
    }
    bool can_sow(Cell cell) const {
        return plots_[cell].tilled && !things_.at(cell, Form::fixture) && !would_burn(plots_[cell].crop, cell);
    }
    bool can_harvest(Cell cell) const {
        const ThingId plant = things_.at(cell, Form::fixture);
        if (!plant || !growth_.is_ripe(plant) || (clearing_.obstruction(cell) && !plots_[cell].tilled)) {
            return false;
        }
        return !growth_.yields(things_.kind_id(plant)).empty() || !things_.kind(plant).drops.empty();
    }

    /// A plant that is already the plot's crop is left to grow.
    void till(const Step& step) {
        const Cell cell = step.place.cell;
        for (const Form form : {Form::floor, Form::fixture}) {
            if (const ThingId weed = things_.at(cell, form); weed && things_.kind_id(weed) != plots_[cell].crop) {
                things_.destroy(weed, "tilled");
            }
        }
        world_.serially([this, cell] { set(cell, {plots_[cell].crop, true, world_.faction()}); });
    }

    void sow(const Step& step) {
        if (const KindId kind = step.amount.kind ? step.amount.kind : plots_[step.place.cell].crop) {
            growth_.sow(kind, step.place.cell, world_.faction());
            watering_.review(step.place.cell);
        }
    }

    void harvest(const Step& step) {
        const ThingId plant = things_.at(step.place.cell, Form::fixture);
        std::vector<Amount> items = things_.kind(plant).drops;
        items.append_range(growth_.yields(things_.kind_id(plant)));
        things_.turn_into(plant, items, "harvested");
    }

    /// Bare ground is tilled, and also sown if a kind is given.
    std::optional<Job> plan_by_hand(const Use& order) const {
        if (things_.at(order.aim, Form::fixture) || !is_own(order.aim) ||
            (order.kind && !can_be_sown(world_.content()[*order.kind]))) {
            return std::nullopt;
        }
        std::optional<Job> job = till_.job_at(order.aim);
        if ((job && order.kind) || (can_sow(order.aim) && (order.kind || plots_[order.aim].crop))) {
            job = job.value_or(Job{});
            job->steps.push_back(sow_.step_at(order.aim));
            job->steps.back().amount.kind = order.kind.value_or(KindId{});
        }
        return job;
    }

    std::string explain(Cell cell) const {
        const Plot plot = plots_[cell];
        if (plot == Plot{} || !things_.is_open_to_view(plot.faction)) {
            return "";
        }
        const auto acting = world_.acting_for(plot.faction);
        std::string text = plot.crop ? "a plot of " + world_.content()[plot.crop].name : "tilled ground";
        if (would_burn(plot.crop, cell)) {
            text += "; it is not sown, as the hearth beside it would set the crop alight";
        }
        const ThingId litter = plot.tilled ? ThingId{} : clearing_.litter(cell);
        const std::string clearing = litter ? concat("it waits for ", things_.describe(litter), " to be cleared") : "";
        for (const std::string& more :
             {clearing, till_.why(cell), sow_.why(cell), harvest_.why(cell), watering_.why(cell)}) {
            text += more.empty() ? "" : "; " + more;
        }
        return text;
    }

    World& world_;
    Things& things_;
    Growth& growth_;
    Clearing& clearing_;
    Clearing::User user_;
    KindSet plants_;
    std::vector<bool> fertile_; ///< by terrain
    CellGrid<Plot> plots_;
    std::int64_t plot_count_ = 0;
    Watering watering_;
    Chore till_;
    Chore sow_;
    Chore harvest_;
};

} // namespace

std::optional<Objection> Farm::check(const Content& content) const {
    if (!can_be_sown(content[kind])) {
        Keys crops;
        for (const Kind& each : content.kinds()) {
            if (can_be_sown(each)) {
                crops.push_back(each.name);
            }
        }
        return Objection{"kind", unknown_name("crop", content[kind].name, crops)};
    }
    return std::nullopt;
}

Rule farming_rule() {
    return {.name = "farming",
            .needs = {"growth", "carrying"},
            .keys = {.thing = {"well"}, .terrain = {"fertile"}},
            .content = built_in_content("farming"),
            .install = [](Setup& setup) { setup.state<Farming>("farming", setup); },
            .after = {"weather", "hands"},
            .gives_way = {.verbs = {"edit_field"}}};
}

} // namespace croft
