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

private:
    struct Arena;
    int count_;
    std::unique_ptr<Arena> arena_;
};

} // namespace croft
