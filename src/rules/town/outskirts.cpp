// On a wide map, windfalls lie everywhere: berries, and what wolves have left. People gather only those in the
// outskirts of where someone has built or sown, and do not cross the map for the rest.
#include <croft/rules/carrying.hpp>
#include <croft/rules/story.hpp>

namespace croft {
namespace {

/// The map is reckoned in squares of this side, and the outskirts reach so many squares beyond one that is built on.
constexpr int outskirts_square = 16;
constexpr int squares_beyond = 3;

class Outskirts {
public:
    explicit Outskirts(Setup& setup) : world_(setup.world()), squares_(world_.size()) {
        setup.needed<Carrying>().leave_the_wild_alone(
            [this](Cell cell) { return squares_[square_of(cell)] == Square::wild; });
        const auto settles_new_land = [this](const Change& change) {
            return change.owner && squares_[square_of(change.cell)] != Square::settled;
        };
        setup.on_change(
            {.kinds = {Form::fixture, Form::site}, .what = {Change::What::arrived}, .when = settles_new_land},
            [this](const Change& change) { settle(change.cell); });
        setup.migration([this](int from, const SavedState&) {
            const Things& things = world_.things();
            things.each([&](ThingId thing) {
                const Form form = things.kind(thing).form;
                if (from == 0 && things.owner(thing) && (form == Form::fixture || form == Form::site)) {
                    settle(things.cell(thing));
                }
            });
        });
    }

    void fields(Visitor& visit) { visit("squares", squares_); }

private:
    enum class Square : std::uint8_t { wild, outskirts, settled };

    static Cell square_of(Cell cell) { return {cell.x / outskirts_square, cell.y / outskirts_square}; }

    void settle(Cell cell) {
        if (squares_[square_of(cell)] == Square::settled) {
            return;
        }
        const Area map = world_.size().area();
        Area::of(square_of(cell)).grown(squares_beyond).clipped({{}, square_of(map.max)}).each([&](Cell square) {
            if (squares_[square] != Square::wild) {
                return;
            }
            squares_.edit(square) = Square::outskirts;
            const Cell corner{square.x * outskirts_square, square.y * outskirts_square, map.min.z};
            Area{corner, {corner.x + outskirts_square - 1, corner.y + outskirts_square - 1, map.max.z}}
                .clipped(map)
                .each([&](Cell each) {
                    if (world_.things().at(each, Form::item)) {
                        world_.work().touch(each);
                    }
                });
        });
        squares_.edit(square_of(cell)) = Square::settled;
    }

    World& world_;
    CellGrid<Square> squares_;
};

} // namespace

Rule outskirts_rule() {
    return {.name = "outskirts",
            .needs = {"carrying"},
            .install = [](Setup& setup) { setup.state<Outskirts>("outskirts", setup); },
            .option = story_option};
}

} // namespace croft
