#include "traps.hpp"

#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

struct Trap {
    int harm = 0;
    int resets = 0;
};

class Traps {
public:
    explicit Traps(Setup& setup)
        : world_(setup.world()), things_(world_.things()),
          traps_(things_.content().read_each<Trap>(
              "trap", Form::fixture,
              [](const Value& keys) {
                  return Trap{keys.allow({"harm", "resets"}).at("harm").number(1, 1'000'000),
                              keys.at("resets").number(1, max_ticks)};
              })),
          kinds_(things_, "trap"), raiders_(things_, "raids") {
        sprung_ = &world_.clocks().add({.name = "story: trap",
                                        .by_kind = durations(traps_, &Trap::resets),
                                        .starts = [](KindId) { return false; },
                                        .expire = [](ThingId) {}});
        setup.system(Phase::late, [this] { catch_raiders(); });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (sprung_->running(thing)) {
                details.push_back(Detail::of("set again", *sprung_, thing));
            }
        });
    }

private:
    void catch_raiders() {
        if (!raiders_.any_on_map() || !kinds_.any_on_map()) {
            return;
        }
        std::vector<Cell> trodden;
        for (const KindId kind : raiders_.kinds()) {
            things_.each_cell_of(kind, [&](Cell cell) {
                if (kinds_.contains(things_.at(cell, Form::fixture))) {
                    trodden.push_back(cell);
                }
            });
        }
        for (const Cell cell : trodden) {
            const ThingId trap = things_.at(cell, Form::fixture);
            const ThingId raider = things_.at(cell, Form::creature);
            if (raider && !sprung_->running(trap) &&
                !things_.content().are_friends(things_.owner(trap), things_.owner(raider))) {
                sprung_->start(trap);
                things_.damage(raider, traps_[things_.kind_id(trap).index]->harm, "trapped");
            }
        }
    }

    World& world_;
    Things& things_;
    std::vector<std::optional<Trap>> traps_;
    KindSet kinds_;
    KindSet raiders_;
    Timer* sprung_ = nullptr;
};

} // namespace

void install_traps(Setup& setup) {
    setup.part<Traps>(setup);
}

} // namespace croft
