#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/cancel.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/bridges.hpp>
#include <croft/rules/story/errands.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

class Bridges {
public:
    explicit Bridges(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), carrying_(setup.needed<Carrying>()),
          space_(work_.add_space("bridges")) {
        read(world_.content());
        action_ = work_.add_action(
            {.name = "bridge",
             .perform = [this](const Turn& turn) { return lay(turn); },
             .describe = [](const Step& step) { return concat("lay the bridge at ", step.place.cell); },
             .skill = "building"});
        Offers offers = Offers::where([this](Cell cell, Way way) { return span_from(cell, way).has_value(); },
                                      [this] { return marks_.empty(); });
        offers.looks_beside = true;
        offers.depends_on = Interest{.spaces = {space_}};
        id_ = work_.add_work({.name = "bridge",
                              .priority = 3,
                              .offers = offers,
                              .obstacle =
                                  [this](Topic, ZoneId zone) {
                                      return carrying_.in_supply(item_, zone) ? "" : "there is nothing to make it of";
                                  },
                              .able = [](const Kind& kind) { return kind.carries > 0; },
                              .plan = [this](const Offer& offer) { return plan(offer); }});
        setup.order<LayBridge>([this](const LayBridge& order) { return mark(order.area); });
        setup.preview<LayBridge>([this](const LayBridge&, Cell cell, std::vector<Amount>& cost) {
            if (!can_bridge(cell)) {
                return "there is no water to bridge";
            }
            cost.push_back({item_, 1});
            return "";
        });
        setup.order<Cancel>([this](const Cancel& order) {
            cancel(order.area);
            return Result<>{};
        });
        setup.on_edit([this](Map::Edit edit) {
            if (marks_.contains(edit.cell) && !can_bridge(edit.cell)) {
                unmark(edit.cell);
            }
        });
        setup.mark("bridge", [this](Cell cell) { return is_shown(cell); });
        setup.explain_cell([this](Cell cell) { return explain(cell); });
        setup.alerts([this](std::vector<ActiveAlert>& alerts) {
            const auto is_own = [this](const auto& entry) { return entry.second == world_.faction(); };
            if (const auto first = std::ranges::find_if(marks_, is_own);
                first != marks_.end() && things_.usable_units(item_, world_.faction()) == 0) {
                alerts.push_back({.kind = "lacking", .cell = first->first, .lacks = item_});
            }
        });
    }

    void fields(Visitor& visit) {
        visit("marks", marks_);
        require(!visit.loading() || marks_.empty() || (item_ && deck_), "a bridge is of nothing");
    }

private:
    void read(const Content& content) {
        const Value& keys = content.section("bridges").allow({"item", "terrain", "labour"});
        labour_ = keys.at("labour").number(1, max_ticks);
        item_ = content.kind_if_given(keys, "item");
        if (item_) {
            Content::require_form(keys.at("item"), content[item_], Form::item);
        }
        if (const Value* terrain = keys.find("terrain")) {
            deck_ = TerrainId::at(terrain->choice("terrain", content.numbering().terrains));
        }
    }

    bool can_bridge(Cell cell) const {
        const TerrainId terrain = world_.map().terrain(cell);
        return item_ && deck_ && terrain != deck_ && world_.content()[terrain].keys.flag("swim");
    }

    bool is_shown(Cell cell) const { return marks_.contains(cell) && things_.is_open_to_view(marks_.at(cell)); }

    std::optional<Cell> span_from(Cell cell, Way way) const {
        return here_or_beside(world_.map(), cell, way, [&](Cell span) {
            const auto marked = marks_.find(span);
            return marked != marks_.end() && marked->second == faction_of(way) &&
                   work_.claims().find(space_, span) == nullptr;
        });
    }

    Job plan(const Offer& offer) const {
        const Cell span = span_from(offer.cell, offer.way).value();
        Job job{.steps = {{.action = action_, .place = {span, true}, .claim = Claim::on(space_, span)}}};
        fetch_first(carrying_, offer, {item_, 1}, job);
        return job;
    }

    Outcome lay(const Turn& turn) {
        if (Outcome going_on = turn.labour_for(labour_); !going_on.is_done()) {
            return going_on;
        }
        const ThingId item = carried(things_, turn.pawn, {&item_, 1});
        if (!item) {
            return Outcome::failed("what it had brought was gone");
        }
        things_.use_up(item, 1, "built");
        marks_.erase(turn.cell());
        world_.map().set_terrain(turn.cell(), deck_);
        return Outcome::done();
    }

    Result<> mark(Area area) {
        bool any = false;
        area.each([&](Cell cell) {
            if (can_bridge(cell)) {
                marks_.try_emplace(cell, world_.faction());
                work_.touch(cell);
                any = true;
            }
        });
        if (!any) {
            return refuse(concat("there is no water to bridge in ", area));
        }
        carrying_.track(item_);
        return {};
    }

    void unmark(Cell cell) {
        marks_.erase(cell);
        work_.abort_claimants(space_, pack(cell), "the order was cancelled");
        work_.touch(cell);
    }

    void cancel(Area area) {
        for (const auto& [cell, faction] : std::map(marks_)) {
            if (area.contains(cell) && faction == world_.faction()) {
                unmark(cell);
            }
        }
    }

    std::string explain(Cell cell) const {
        if (!is_shown(cell)) {
            return "";
        }
        if (work_.claims().find(space_, cell) != nullptr) {
            return work_.why_claimed(space_, pack(cell));
        }
        const auto is_open = [&](Cell side) { return world_.map().open(cell + side, any_walker); };
        if (!is_open({}) && std::ranges::none_of(sides, is_open)) {
            return "it is to be bridged, once the bridge has come this far";
        }
        return "it is to be bridged, but " + work_.why_waiting(id_, {cell, true}, 0);
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Carrying& carrying_;
    SpaceId space_;
    ActionId action_;
    WorkId id_;
    KindId item_;
    TerrainId deck_;
    int labour_ = 0;
    std::map<Cell, FactionId> marks_;
};

} // namespace

std::optional<Objection> LayBridge::check(const Content& /*content*/) const {
    if (area.cell_count() > most_cells) {
        return Objection{"area", concat("a bridge is ordered on at most ", most_cells, " cells at a time")};
    }
    return std::nullopt;
}

Rule bridges_rule() {
    return {.name = "bridges",
            .needs = {"carrying"},
            .keys = {.sections = {"bridges"}, .mentions = {{"bridges.item"}, {"bridges.terrain", "terrain"}}},
            .content = built_in_content("bridges"),
            .install = [](Setup& setup) { setup.state<Bridges>("bridges", setup); },
            .option = story_option};
}

} // namespace croft
