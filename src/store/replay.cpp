#include <croft/store/world_file.hpp>

namespace croft {

void Replay::run_to(Tick tick) {
    for (World& now = world();; now.step()) {
        check_hash();
        for (; !journal_.empty() && journal_.front().first <= now.tick(); journal_.pop_front()) {
            // One that was refused is refused again.
            std::ignore = now.apply(journal_.front().second);
            ++commands_;
            check_hash();
        }
        if (now.tick() >= tick) {
            return;
        }
    }
}

void Replay::check_hash() {
    if (const auto stored = hashes_.extract({world().tick(), commands_})) {
        ++checked_;
        if (!departed_at_ && stored.mapped() != world().hash()) {
            departed_at_ = world().tick();
        }
    }
}

} // namespace croft
