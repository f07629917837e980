// Sweeping over many things on the world's threads, so that only the few that need it are then seen to on one.
#pragma once

#include <croft/core/threads.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace croft::detail {

/// The items that pass a test, in their order. The test must change nothing. A thread takes `run` of them at a time.
template <class T>
std::vector<T> sift(Threads& threads, const std::vector<T>& items, std::size_t run, const auto& test) {
    std::vector<T> found;
    if (items.size() <= run) {
        std::ranges::copy_if(items, std::back_inserter(found), test);
        return found;
    }
    std::vector<std::vector<T>> by_run((items.size() + run - 1) / run);
    threads.for_each(by_run.size(), 1, [&](std::size_t which, int) {
        const auto rest = std::span(items).subspan(which * run);
        std::ranges::copy_if(rest.first(std::min(rest.size(), run)), std::back_inserter(by_run[which]), test);
    });
    for (const std::vector<T>& some : by_run) {
        found.append_range(some);
    }
    return found;
}

} // namespace croft::detail
