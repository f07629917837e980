#include <croft/core/error.hpp>
#include <croft/core/threads.hpp>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <vector>

namespace croft {
namespace {

/// TBB runs no more threads than there are cores, unless told to for the whole process, which is not ours to change.
/// And ThreadSanitizer cannot see how a packaged TBB orders its threads, so it takes all that they share for a race.
bool tbb_can_run([[maybe_unused]] int threads) {
#ifdef CROFT_PLAIN_THREADS
    return false;
#else
    return threads <= Threads::cores();
#endif
}

} // namespace

struct Threads::Arena {
    explicit Arena(int count) : arena(count) {}

    tbb::task_arena arena;
};

int Threads::cores() {
    return tbb::info::default_concurrency();
}

Threads::Threads(int count) : count_(count == 0 ? std::min(cores(), max_count) : count) {
    require(count_ >= 1 && count_ <= max_count, "the number of threads is from 1 to 256, or 0 for every core");
    if (count_ > 1 && tbb_can_run(count_)) {
        arena_ = std::make_unique<Arena>(count_);
    }
}

Threads::~Threads() = default;

void Threads::for_each(std::size_t items, std::size_t grain, const std::function<void(std::size_t, int)>& work) {
    const auto run = [&](const tbb::blocked_range<std::size_t>& range, int thread) {
        for (std::size_t item = range.begin(); item != range.end(); ++item) {
            work(item, thread);
        }
    };
    const tbb::blocked_range<std::size_t> all(0, items, grain);
    if (count_ == 1 || items < 2 * grain) {
        run(all, 0);
        return;
    }
    if (arena_) {
        arena_->arena.execute([&] {
            tbb::parallel_for(all,
                              [&](const auto& range) { run(range, tbb::this_task_arena::current_thread_index()); });
        });
        return;
    }
    const std::size_t shares = std::min<std::size_t>(count_, items / std::max<std::size_t>(grain, 1));
    const auto run_share = [&](std::size_t share) {
        run({items * share / shares, items * (share + 1) / shares}, static_cast<int>(share));
    };
    std::vector<std::future<void>> others;
    for (std::size_t share = 1; share < shares; ++share) {
        others.push_back(std::async(std::launch::async, run_share, share));
    }
    run_share(0);
    for (auto& other : others) {
        other.get();
    }
}

} // namespace croft
