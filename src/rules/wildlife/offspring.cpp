#include "offspring.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/growth.hpp>
#include <croft/rules/hearths.hpp>

namespace croft {
namespace {

/// A parent has offspring `every` so often, unless `crowd` of its kind are within `range` of where that would be.
struct Fertility {
    int every = 0;
    int range = 0;
    int crowd = 0;

    static Fertility read(const Value& keys) {
        return {keys.allow({"every", "range", "crowd"}).at("every").number(1, max_ticks / 2),
                keys.at("range").number(1, 256), keys.at("crowd").number(1, 1000)};
    }
};

class Offspring {
public:
    Offspring(Setup& setup, std::function<bool(ThingId)> is_fit)
        : world_(setup.world()), things_(world_.things()), growth_(setup.needed<Growth>()), is_fit_(std::move(is_fit)),
          fertility_(things_.content().read_each<Fertility>("breeds", Form::creature, Fertility::read)) {
        for (std::size_t i = 0; i < fertility_.size(); ++i) {
            const Kind& kind = things_.content().kinds()[i];
            if (const Value* keys = kind.key("seeds");
                keys != nullptr && kind.key("grow") != nullptr && kind.cover.barrier == Barrier::none) {
                fertility_[i] = Fertility::read(*keys);
            }
        }
        TimerDef def{.name = "offspring",
                     .by_kind = durations(fertility_, &Fertility::every),
                     .expire = [this](ThingId parent) { try_for(parent); },
                     .scope = seeds_fall_near() ? Scope::local : Scope::serial};
        std::ranges::for_each(def.by_kind, [](Duration& duration) { duration.spread = 90; });
        timer_ = &world_.clocks().add(std::move(def));
    }

private:
    bool seeds_fall_near() const {
        const auto kinds = things_.content().kinds();
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            if (fertility_[i] && kinds[i].form != Form::creature &&
                fertility_[i]->range + kinds[i].size.height > Lanes::reach) {
                return false;
            }
        }
        return true;
    }

    std::size_t kin_near(KindId kind, Cell cell) const {
        const Fertility& fertility = *fertility_[kind.index];
        return things_.count_near(kind, cell, fertility.range, fertility.crowd);
    }

    void try_for(ThingId parent) {
        timer_->start(parent);

        if (things_.kind(parent).form == Form::creature) {
            breed(parent);
        } else {
            seed(parent);
        }
    }

    void breed(ThingId parent) {
        const KindId kind = things_.kind_id(parent);
        const Cell cell = things_.cell(parent);
        const std::size_t kin = is_fit_(parent) ? kin_near(kind, cell) : 0;
        if (things_.size() >= max_things || kin < 2 || std::cmp_greater_equal(kin, fertility_[kind.index]->crowd)) {
            return;
        }
        const Making making{.owner = things_.owner(parent)};
        spiral(cell, world_.size().area(), 1, [&](Cell beside) {
            if (!things_.fits(kind, beside, making) || !world_.map().reaches(cell, beside, things_.way(parent))) {
                return true;
            }
            things_.create(kind, beside, 1, Ageing::born, making);
            return false;
        });
    }

    /// Bare, fertile ground outdoors.
    bool could_take_root(KindId kind, Cell cell) const {
        return things_.fits(kind, cell) && things_.is_bare(cell) &&
               world_.content()[world_.map().terrain(cell)].keys.flag("fertile") &&
               world_.rooms().climate(cell) == Climate::outdoors;
    }

    /// Most seeds come to nothing, which a lane can tell.
    void seed(ThingId parent) {
        const KindId kind = things_.kind_id(parent);
        const int range = fertility_[kind.index]->range;
        Random dice = world_.dice(parent, 8);
        const int across = dice.between(-range, range);
        const Cell cell = things_.cell(parent) + Cell{across, dice.between(-range, range)};
        if (growth_.is_ripe(parent) && could_take_root(kind, cell)) {
            world_.serially([this, kind, cell] { sprout(kind, cell); });
        }
    }

    /// Only where its kind is not crowded, it would not catch fire, and no order concerns the cell.
    void sprout(KindId kind, Cell cell) {
        if (things_.size() < max_things && could_take_root(kind, cell) &&
            std::cmp_less(kin_near(kind, cell), fertility_[kind.index]->crowd) && !hearths_.heats(cell) &&
            world_.why(cell).empty()) {
            growth_.sow(kind, cell);
        }
    }

    World& world_;
    Things& things_;
    Growth& growth_;
    std::function<bool(ThingId)> is_fit_;
    std::vector<std::optional<Fertility>> fertility_;
    Hearths hearths_{world_};
    Timer* timer_ = nullptr;
};

} // namespace

void install_offspring(Setup& setup, std::function<bool(ThingId)> is_fit) {
    setup.part<Offspring>(setup, std::move(is_fit));
}

} // namespace croft
