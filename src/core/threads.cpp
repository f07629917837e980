#include <croft/core/error.hpp>
#include <croft/core/threads.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <vector>

namespace croft {

struct Threads::Arena {
    explicit Arena(int count) : arena(count) {
        // Without this, TBB quietly runs no more threads than there are cores.
        if (count > tbb::info::default_concurrency()) {
            oversubscription.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    std::optional<tbb::global_control> oversubscription;
    tbb::task_arena arena;
};

Threads::Threads(int count) : count_(count == 0 ? std::min(tbb::info::default_concurrency(), max_count) : count) {
    require(count_ >= 1 && count_ <= max_count, "the number of threads is from 1 to 256, or 0 for every core");
    if (count_ > 1) {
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
    if (!arena_ || items < 2 * grain) {
        run(all, 0);
        return;
    }
#ifdef CROFT_PLAIN_THREADS
    // ThreadSanitizer cannot see how a packaged TBB orders its threads, and takes all that they share for a race.
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < count_; ++thread) {
        threads.emplace_back(run, tbb::blocked_range(items * thread / count_, items * (thread + 1) / count_), thread);
    }
#else
    arena_->arena.execute([&] {
        tbb::parallel_for(all, [&](const auto& range) { run(range, tbb::this_task_arena::current_thread_index()); });
    });
#endif
}

} // namespace croft
