// A room has a use, by what stands in it, and a quality, by its space, its walls and all that is in it. People
// remember the rooms that they have been in. Neither is state: both are worked out when they are asked for.
#include "comforts.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/characters.hpp>

namespace croft {
namespace {

struct RoomUse {
    std::string name;
    int place = 0;
    KindSet with;
    int least = 1;
    int points = 0;
};

struct RoomGrade {
    std::string name;
    int from = 0;
    int points = 0;
};

struct Appraisal {
    const RoomUse* use = nullptr;
    const RoomGrade* grade = nullptr;
    int quality = 0;

    std::string words() const {
        return with_article(spaced(concat(grade->name, " ", use != nullptr ? use->name : "room")));
    }
};

class Dwellings {
public:
    explicit Dwellings(Setup& setup)
        : world_(setup.world()), things_(world_.things()), lives_(setup.needed<Lives>()),
          characters_(setup.find_state<Characters>()), beds_(setup.needed<Resting>().beds()),
          beauty_(things_.content().read_each<int>(
              "beauty", [](const Value& value, const Kind&) { return value.number(-1000, 1000); })) {
        const Content& content = world_.content();
        for (const Value& keys : content.section("room").members()) {
            uses_.push_back({keys.allow({"place", "with", "least", "points"}).key(), keys.at("place").number(0, 1000),
                             KindSet::named(things_, &keys.at("with")), keys.number_or("least", 1, 1, 400),
                             keys.number_or("points", 0, -100, 100)});
        }
        for (const Value& keys : content.section("room_grade").members()) {
            grades_.push_back({keys.allow({"from", "points"}).key(), keys.at("from").number(0, 100),
                               keys.at("points").number(-100, 100)});
        }
        std::ranges::stable_sort(grades_, {}, &RoomGrade::from);

        lives_.on_round([this](ThingId person) { notice_room(person); });
        setup.explain_cell([this](Cell cell) {
            const auto room = appraise(cell);
            return room ? concat("this is ", room->words(), ", of quality ", room->quality) : "";
        });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (const auto& beauty = beauty_[things_.kind_id(thing).index];
                beauty && things_.kind(thing).form == Form::fixture) {
                details.push_back({"beauty", static_cast<double>(*beauty)});
            }
        });
    }

private:
    int beauty_of(ThingId thing) const { return thing ? beauty_[things_.kind_id(thing).index].value_or(0) : 0; }

    /// The mean, in tenths.
    int beauty_of_walls(std::span<const Cell> cells) const {
        int total = 0;
        int walls = 0;
        for (const Cell cell : cells) {
            for (const Cell side : sides) {
                if (world_.size().contains(cell + side) && world_.rooms().climate(cell + side) == Climate::outdoors) {
                    total += beauty_of(things_.at(cell + side, Form::fixture));
                    ++walls;
                }
            }
        }
        return 10 * total / std::max(walls, 1);
    }

    const RoomUse* use_of(std::span<const ThingId> contents) const {
        const RoomUse* first = nullptr;
        for (const RoomUse& use : uses_) {
            const auto is_for_it = [&](ThingId thing) { return use.with.contains(thing); };
            if ((first == nullptr || use.place < first->place) &&
                std::ranges::count_if(contents, is_for_it) >= use.least) {
                first = &use;
            }
        }
        return first;
    }

    /// None outdoors.
    std::optional<Appraisal> appraise(Cell cell) const {
        constexpr int base = 10;
        constexpr int most_space = 12; // cells for each bed
        if (grades_.empty() || world_.rooms().climate(cell) != Climate::indoors) {
            return std::nullopt;
        }
        const RoomId room = world_.rooms().at(cell);
        const std::vector<Cell> cells = world_.rooms().cells(room);
        const std::vector<ThingId> contents = world_.rooms().contents(room);
        std::int64_t beauty = 0;
        std::int64_t beds = 0;
        for (const ThingId thing : contents) {
            beauty += beauty_of(thing);
            beds += beds_.contains(thing) ? 1 : 0;
        }
        const std::int64_t space =
            std::min<std::int64_t>(std::ssize(cells) / std::max<std::int64_t>(beds, 1), most_space);
        const std::int64_t sum =
            base + 3 * space / 2 + 4 * beauty_of_walls(cells) / 10 + 10 * beauty / (std::ssize(cells) + 10);
        Appraisal appraisal{use_of(contents), &grades_.front(),
                            static_cast<int>(std::clamp<std::int64_t>(sum, 0, 100))};
        for (const RoomGrade& grade : grades_) {
            if (appraisal.quality >= grade.from) {
                appraisal.grade = &grade;
            }
        }
        return appraisal;
    }

    /// They keep in mind one room of each use.
    void notice_room(ThingId person) {
        const auto room = appraise(things_.cell(person));
        if (!room || room->use == nullptr) {
            return;
        }
        const int fussiness = characters_ != nullptr ? characters_->fussiness(person) : 100;
        const Feeling feeling{"room: " + room->use->name, (room->grade->points + room->use->points) * fussiness / 100,
                              ticks_per_day};
        lives_.remember_as(person, feeling, room->words());
    }

    World& world_;
    const Things& things_;
    Lives& lives_;
    const Characters* characters_;
    const KindSet& beds_;
    std::vector<std::optional<int>> beauty_;
    std::vector<RoomUse> uses_;
    std::vector<RoomGrade> grades_;
};

} // namespace

Rule dwellings_rule() {
    const auto install = [](Setup& setup) {
        setup.part<Dwellings>(setup);
        install_comforts(setup);
    };
    return {.name = "dwellings",
            .needs = {"lives", "needs", "resting", "carrying"},
            .keys = {.sections = {"room", "room_grade"},
                     .thing = {"beauty", "comfort", "treat"},
                     .mentions = {{.path = "room.*.with", .needs_one = "room.*"}}},
            .content = built_in_content("dwellings"),
            .install = install,
            .after = {"characters", "kinship"},
            .option = story_option};
}

} // namespace croft
