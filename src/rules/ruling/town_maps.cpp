#include "ruling.hpp"

#include <croft/rules/needs.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

constexpr std::uint8_t hue_of_ill = 6;
constexpr std::uint8_t hue_of_well = 4;
/// Traffic is counted in squares of this side, by looking at each person once in so many ticks.
constexpr int traffic_square = 2;
constexpr int traffic_sampled_every = 97;

class TownMaps {
public:
    explicit TownMaps(Setup& setup)
        : world_(setup.world()), things_(world_.things()), people_(setup.needed<Lives>().people()) {
        while (traffic_.size() < world_.content().factions().size()) {
            traffic_.emplace_back(world_.size());
        }
        setup.overlay("hunger", [this, &hunger = setup.needed<Eating>().hunger()](Cell cell, Sketch& sketch) {
            draw_person(cell, sketch, [&](ThingId person) {
                const Tick lasts = std::max<Tick>(hunger.lasts(person), 1);
                return static_cast<int>(100 * (hunger.lacks(person) - lasts) / lasts);
            });
        });
        if (const Moods* moods = setup.find_state<Moods>()) {
            setup.overlay("mood", [this, moods](Cell cell, Sketch& sketch) {
                draw_person(cell, sketch, [&](ThingId person) { return 3 * (50 - moods->mood(person)); });
            });
        }
        setup.overlay("traffic", [this](Cell cell, Sketch& sketch) { draw_traffic(cell, sketch); });
        setup.system(Phase::late, [this] { count_traffic(); });
        setup.page("town", [this] {
            PageRow row{"maps"};
            for (const char* name : {"hunger", "mood", "traffic"}) {
                if (std::ranges::contains(world_.overlays(), name)) {
                    row.buttons.push_back({.label = name, .overlay = name});
                }
            }
            return std::vector{row};
        });
    }

    void fields(Visitor& visit) {
        for (std::size_t faction = 0; faction < traffic_.size(); ++faction) {
            visit(world_.content().factions()[faction].name, traffic_[faction]);
        }
    }

private:
    /// A square's count is halved for each day since it was last added to, so nothing has to go round them all.
    struct Count {
        std::uint16_t walkers = 0;
        std::uint16_t day = 0;

        int on(std::uint16_t today) const {
            return walkers >> std::min<int>(static_cast<std::uint16_t>(today - day), 16);
        }
        friend bool operator==(Count, Count) = default;
        void fields(auto& visit) {
            visit("walkers", walkers);
            visit("day", day);
        }
    };

    static Cell square_of(Cell cell) { return {cell.x / traffic_square, cell.y / traffic_square, cell.z}; }
    std::uint16_t today() const { return static_cast<std::uint16_t>(day_at(world_.tick())); }

    /// `ill` is from -100 for the best to 100 for the worst.
    void draw_person(Cell cell, Sketch& sketch, const std::function<int(ThingId)>& ill) const {
        const ThingId person = things_.at(cell, Form::creature);
        if (!people_.contains(person) || !things_.is_open_to_view(things_.owner(person))) {
            return;
        }
        const int badness = std::clamp(ill(person), -100, 100);
        Area::of(cell).grown(1).clipped(world_.size().area()).each([&](Cell near) {
            sketch.tint(near, badness > 0 ? hue_of_ill : hue_of_well, 25 + std::abs(badness) / 2);
        });
    }

    void draw_traffic(Cell cell, Sketch& sketch) const {
        if (const int walkers = traffic_[world_.faction().index][square_of(cell)].on(today()); walkers > 0) {
            sketch.tint(cell, hue_of_ill, 12 * std::bit_width(static_cast<unsigned>(walkers)));
        }
    }

    void count_traffic() {
        for (std::size_t walker = world_.tick() % traffic_sampled_every; walker < world_.crowd().capacity();
             walker += traffic_sampled_every) {
            const ThingId person = things_.from_walker(WalkerId::at(walker));
            if (people_.contains(person) && world_.work().is_walking(person)) {
                Count& count = traffic_[things_.owner(person).index].edit(square_of(things_.cell(person)));
                count = {static_cast<std::uint16_t>(std::min(count.on(today()) + 1, int{UINT16_MAX})), today()};
            }
        }
    }

    const World& world_;
    const Things& things_;
    const KindSet& people_;
    std::deque<CellGrid<Count>> traffic_; ///< by faction
};

} // namespace

void install_town_maps(Setup& setup) {
    setup.state<TownMaps>("town maps", setup);
}

} // namespace croft
