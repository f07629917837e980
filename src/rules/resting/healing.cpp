// The wounded lie down, and get their health back while they do.
#include <croft/rules/resting.hpp>

namespace croft {
namespace {

/// On the ground, a point of health takes this many rounds. In bed it takes one.
constexpr int rounds_on_the_ground = 4;

} // namespace

void Resting::add_healing(Setup& setup) {
    const auto heal = [this](ThingId pawn, Posture posture) {
        if (should_heal(pawn) && (posture == Posture::in_bed || world_.tick() / round % rounds_on_the_ground == 0)) {
            things_.damage(pawn, -1);
        }
        return should_heal(pawn) ? Depth::light : Depth::enough;
    };
    add_reason({[this](ThingId pawn) { return should_heal(pawn); }, heal, Scope::local});
    setup.on_change({.kinds = KindSet::workers(things_), .what = {Change::What::wounded}},
                    [this](const Change& change) {
                        if (mends_ && things_.alive(change.thing)) {
                            world_.work().rouse(change.thing);
                        }
                    });
}

bool Resting::should_heal(ThingId pawn) const {
    return mends_ && things_.is_wounded(pawn) &&
           std::ranges::none_of(hindrances_, [&](const auto& hindered) { return hindered(pawn); });
}

} // namespace croft
