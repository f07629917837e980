// The threads of one world. Work given to them reads shared state and writes only its own result, so that nothing
// depends on how many there are.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace croft {

class Threads {
public:
    static constexpr int max_count = 256;

    /// Seconds, by the clock.
    struct Times {
        double shareable = 0; ///< in loops that had enough items to share, however many threads there were
        double together = 0;  ///< with two or more threads at work
    };

    /// 0 means one for each core.
    explicit Threads(int count = 1);
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;
    ~Threads();

    int count() const { return count_; }
    /// How many cores this process may use.
    static int cores();

    /// Calls `work(item, thread)` for each item below `items`, `thread` being below `count()`. Fewer than two
    /// `grain`s of items are not worth waking a thread for, and run on the caller's.
    void for_each(std::size_t items, std::size_t grain, const std::function<void(std::size_t, int)>& work);

    /// Those since the last call, if that said to go on timing.
    Times take_times(bool go_on);
    /// While this is set, items are started last first. No result may depend on it, which the audit checks.
    void set_backwards(bool backwards) { backwards_ = backwards; }

private:
    struct Arena;
    class Stopwatch;

    void share(std::size_t items, std::size_t grain, const std::function<void(std::size_t, std::size_t, int)>& run);

    int count_;
    bool backwards_ = false;
    std::unique_ptr<Arena> arena_;
    std::unique_ptr<Stopwatch> stopwatch_; ///< null unless it is timing
};

} // namespace croft
