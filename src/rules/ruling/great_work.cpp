// The building that wins the game, and the record of how the town grew, which is shown then as a time-lapse.
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

/// The time-lapse has at most this many dots a side, each for a square of cells.
constexpr int most_dots_across = 214;

class GreatWork {
public:
    explicit GreatWork(Setup& setup)
        : world_(setup.world()), things_(world_.things()), people_(KindSet::workers(things_)),
          people_needed_(world_.content().read_each<int>(
              "great_work", Form::fixture,
              [](const Value& keys) { return keys.allow({"people"}).at("people").number(0, max_ticks); })),
          square_(1 + (std::max(world_.size().width, world_.size().height) - 1) / most_dots_across),
          shown_(world_.size()) {
        const KindSet marks_the_land(
            things_, [](const Kind& kind) { return kind.key("build") != nullptr || kind.key("grow") != nullptr; });
        setup.on_change({.kinds = marks_the_land,
                         .what = {Change::What::arrived},
                         .when = [this](const Change& change) { return is_news(change); }},
                        [this](const Change& change) { record(change); });
        setup.on_change({.kinds = KindSet(things_, "great_work"), .what = {Change::What::arrived}},
                        [this](const Change& change) { crown(change); });
        setup.locks([this](std::string_view verb, std::string_view choice) { return why_locked(verb, choice); });
        setup.alerts([this](std::vector<ActiveAlert>& alerts) {
            if (const auto won = won_at_.find(world_.faction());
                won != won_at_.end() && world_.tick() - ticks_per_day < won->second) {
                alerts.push_back({"victory"});
            }
        });
        setup.condition("victory", [this] {
            return won_at_.contains(world_.faction()) ? concat("on day ", day_at(won_at_.at(world_.faction()))) : "";
        });
        setup.page("time-lapse", [this] { return page(); });
    }

    void fields(Visitor& visit) {
        visit("won_at", won_at_);
        visit("dots", dots_);
        visit("shown", shown_);
        if (visit.loading()) {
            for (auto& [faction, tick] : won_at_) {
                tick = std::clamp<Tick>(tick, 0, INT64_MAX / 2);
            }
            for (const auto& [faction, dots] : dots_) {
                require(std::ranges::all_of(dots, [](const PageRow::Dot& dot) { return static_cast<bool>(dot.kind); }),
                        "a time-lapse shows no kind");
            }
        }
    }

private:
    /// A dot shows the weightiest thing that has been in its square: a plant, a floor, a fixture, a wall, or a large
    /// one.
    static std::uint8_t weight_of(const Kind& kind) {
        if (kind.key("build") == nullptr) {
            return 1;
        }
        if (kind.is_large()) {
            return 5;
        }
        if (kind.form == Form::floor) {
            return 2;
        }
        return kind.cover.barrier == Barrier::none ? 3 : 4;
    }
    Cell dot_of(Cell cell) const { return {cell.x / square_, cell.y / square_}; }
    bool is_news(const Change& change) const {
        return change.owner && weight_of(world_.content()[change.kind]) > shown_[dot_of(change.cell)];
    }

    void record(const Change& change) {
        const std::uint8_t weight = weight_of(world_.content()[change.kind]);
        const auto day = static_cast<std::uint16_t>(std::min<Tick>(day_at(world_.tick()), UINT16_MAX));
        Area{dot_of(change.area().min), dot_of(change.area().max)}.each([&](Cell dot) {
            if (weight > shown_[dot]) {
                shown_.edit(dot) = weight;
                dots_[change.owner].push_back(
                    {static_cast<std::uint16_t>(dot.x), static_cast<std::uint16_t>(dot.y), day, change.kind});
            }
        });
    }

    void crown(const Change& change) {
        if (change.cause == "built" && won_at_.try_emplace(change.owner, world_.tick()).second) {
            world_.announce_to(change.owner, "victory",
                               concat("The ", spaced(world_.content()[change.kind].name),
                                      " is finished, and the game is won. The town goes on"),
                               change.cell);
        }
    }

    std::string why_locked(std::string_view verb, std::string_view choice) const {
        const KindId kind = verb == "build" ? world_.kind(choice) : KindId{};
        if (!kind || people_.units(world_.faction()) >= people_needed_[kind.index].value_or(0)) {
            return "";
        }
        return concat(choice, " needs a city of ", *people_needed_[kind.index], " people");
    }

    std::vector<PageRow> page() const {
        const FactionId faction = world_.faction();
        PageRow row{"how the town grew", "nothing has been built or sown yet."};
        if (dots_.contains(faction)) {
            row.text = won_at_.contains(faction)
                           ? concat("the great work was finished on day ", day_at(won_at_.at(faction)), ".")
                           : "";
            row.time_lapse = dots_.at(faction);
        }
        return {row};
    }

    World& world_;
    const Things& things_;
    KindSet people_;
    std::vector<std::optional<int>> people_needed_; ///< by kind
    int square_;
    CellGrid<std::uint8_t> shown_; ///< the weight at each dot
    std::map<FactionId, std::vector<PageRow::Dot>> dots_;
    std::map<FactionId, Tick> won_at_;
};

} // namespace

Rule great_work_rule() {
    return {.name = "great_work",
            .needs = {"building"},
            .keys = {.thing = {"great_work"}},
            .content = built_in_content("great_work"),
            .install = [](Setup& setup) { setup.state<GreatWork>("great work", setup); },
            .option = story_option};
}

} // namespace croft
