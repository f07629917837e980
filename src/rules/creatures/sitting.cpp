#include <croft/rules/creatures.hpp>

namespace croft {

Sitting::Sitting(World& world, const std::string& name, int ticks, std::function<std::string(const Step&)> describe) {
    const auto sit = [&things = world.things(), ticks](const Turn& turn) {
        if (turn.progress > 0) {
            return Outcome::done();
        }
        if (!turn.there) {
            return Outcome::go({things.cell(turn.pawn), true});
        }
        turn.progress = 1;
        return Outcome::working(ticks);
    };
    action_ = world.work().add_action(
        {.name = name, .perform = sit, .describe = std::move(describe), .looks_every = 1, .scope = Scope::local});
}

} // namespace croft
