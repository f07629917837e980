#include <croft/core/error.hpp>
#include <croft/core/threads.hpp>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <mutex>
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

class Threads::Stopwatch {
public:
    using Clock = std::chrono::steady_clock;

    static double seconds(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

    /// Each thread calls it as it starts and stops working.
    void count_working(int change) {
        const std::scoped_lock lock(mutex_);
        const Clock::time_point now = Clock::now();
        if (working_ >= 2) {
            times.together += seconds(now - since_);
        }
        working_ += change;
        since_ = now;
    }

    Times times;

private:
    std::mutex mutex_;
    int working_ = 0;
    Clock::time_point since_;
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

Threads::Times Threads::take_times(bool go_on) {
    const Times taken = stopwatch_ ? stopwatch_->times : Times{};
    stopwatch_ = go_on ? std::make_unique<Stopwatch>() : nullptr;
    return taken;
}

void Threads::for_each(std::size_t items, std::size_t grain, const std::function<void(std::size_t, int)>& work) {
    const auto run = [&](std::size_t first, std::size_t end, int thread) {
        for (std::size_t item = first; item != end; ++item) {
            work(backwards_ ? items - 1 - item : item, thread);
        }
    };
    if (items < 2 * grain || (count_ == 1 && !stopwatch_)) {
        run(0, items, 0);
        return;
    }
    if (!stopwatch_) {
        share(items, grain, run);
        return;
    }
    const Stopwatch::Clock::time_point start = Stopwatch::Clock::now();
    share(items, grain, [&](std::size_t first, std::size_t end, int thread) {
        stopwatch_->count_working(1);
        run(first, end, thread);
        stopwatch_->count_working(-1);
    });
    stopwatch_->times.shareable += Stopwatch::seconds(Stopwatch::Clock::now() - start);
}

/// Calls `run(first, end, thread)` for ranges that make up the items.
void Threads::share(std::size_t items, std::size_t grain,
                    const std::function<void(std::size_t, std::size_t, int)>& run) {
    if (arena_) {
        arena_->arena.execute([&] {
            tbb::parallel_for(tbb::blocked_range<std::size_t>(0, items, grain), [&](const auto& range) {
                run(range.begin(), range.end(), tbb::this_task_arena::current_thread_index());
            });
        });
        return;
    }
    const std::size_t shares = std::min<std::size_t>(count_, items / std::max<std::size_t>(grain, 1));
    const auto run_share = [&](std::size_t each) {
        run(items * each / shares, items * (each + 1) / shares, static_cast<int>(each));
    };
    std::vector<std::future<void>> others;
    for (std::size_t each = 1; each < shares; ++each) {
        others.push_back(std::async(std::launch::async, run_share, each));
    }
    run_share(0);
    for (auto& other : others) {
        other.get();
    }
}

} // namespace croft
