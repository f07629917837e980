// A growing array kept in pages: growing copies nothing, wastes at most a page, and leaves references valid.
//
// A snapshot reads it in the background, and has an element copied aside at its first non-const access. So if it is
// saved, take a non-const reference anew in each tick, and read through a const one where that will do. A copy of an
// element must share nothing that changes with the original, and its field list must look at nothing but the element.
#pragma once

#include <croft/core/detail/pages.hpp>

namespace croft {

template <class T>
class Column {
public:
    static constexpr std::size_t page_size = 1024;

    std::size_t size() const { return size_; }
    T& operator[](std::size_t i) { return pages_.edit(i); }
    const T& operator[](std::size_t i) const { return pages_[i]; }

    void grow_to(std::size_t size) {
        for (std::size_t page = (size_ + page_size - 1) / page_size; page * page_size < size; ++page) {
            pages_.add_page(page);
        }
        size_ = std::max(size_, size);
    }

    void fields(Visitor& visit) {
        const std::size_t size = visit.count(size_);
        if (visit.loading()) {
            *this = {};
            grow_to(size);
            for (std::size_t i = 0; i < size; ++i) {
                visit("item", (*this)[i]);
            }
            return;
        }
        const auto write = [size](Visitor& out, auto& pages) {
            detail::read_through(pages, [&](std::size_t i, const T& item) {
                if (i < size) {
                    out("item", const_cast<T&>(item));
                }
            });
        };
        detail::write_pages(visit, write, pages_);
    }

    /// For an owner that saves it in a form of its own, or makes room beyond its size from several threads.
    detail::Pages<T, page_size>& pages() { return pages_; }
    const detail::Pages<T, page_size>& pages() const { return pages_; }

private:
    detail::Pages<T, page_size> pages_;
    std::size_t size_ = 0;
};

} // namespace croft
