// Scratch lists for hot loops.
#pragma once

#include <vector>

namespace croft {

/// The start of a list that has at least this many items. It grows and never shrinks, so it is seldom touched.
template <class T>
T* room_in(std::vector<T>& list, std::size_t size) {
    if (list.size() < size) [[unlikely]] {
        [&] [[gnu::noinline]] { list.resize(2 * size); }();
    }
    return list.data();
}

} // namespace croft
