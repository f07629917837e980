// A fire watch rings its bell for any fire in its sight, and so gets many more people up, from farther off.
#include <croft/rules/alarm.hpp>
#include <croft/rules/flames.hpp>
#include <croft/rules/story.hpp>

namespace croft {
namespace {

constexpr Tick rings_every = 50;

class FireWatch {
public:
    explicit FireWatch(Setup& setup)
        : world_(setup.world()), things_(world_.things()), flames_(setup.needed<Flames>()),
          alarm_(Alarm::shared(setup)), kinds_(things_, "fire_watch"),
          watches_(world_.content().read_each<Watch>("fire_watch", Form::fixture, [](const Value& keys) {
              return Watch{keys.allow({"sees", "calls"}).at("sees").number(1, 200), keys.at("calls").number(1, 200)};
          })) {
        setup.system(Phase::late, [this] {
            if (!flames_.empty() && world_.tick() % rings_every == 0) {
                for (const KindId kind : kinds_.kinds()) {
                    things_.each_cell_of(kind, [&](Cell cell) { look_out(cell, *watches_[kind.index]); });
                }
            }
        });
    }

private:
    struct Watch {
        int sees = 0; ///< in cells
        int calls = 0;
    };

    void look_out(Cell post, Watch watch) {
        std::optional<Cell> nearest;
        flames_.each_in(Area::of(post).grown(watch.sees), [&](Cell cell) {
            if (!nearest || octile(post, cell) < octile(post, *nearest)) {
                nearest = cell;
            }
        });
        if (!nearest) {
            return;
        }
        const FactionId owner = things_.owner(things_.at(post, Form::fixture));
        alarm_.raise({.cell = *nearest,
                      .range = 2 * watch.sees,
                      .most = static_cast<std::size_t>(watch.calls),
                      .concerns = [&](ThingId person) { return may_use(things_.owner(person), owner); }},
                     world_.work().work_named("douse"));
    }

    World& world_;
    const Things& things_;
    const Flames& flames_;
    Alarm& alarm_;
    KindSet kinds_;
    std::vector<std::optional<Watch>> watches_; ///< by kind
};

} // namespace

Rule fire_watch_rule() {
    return {.name = "fire_watch",
            .needs = {"fire"},
            .keys = {.thing = {"fire_watch"}},
            .install = [](Setup& setup) { setup.part<FireWatch>(setup); },
            .after = {"combat", "resting"},
            .option = story_option};
}

} // namespace croft
