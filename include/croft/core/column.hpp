// A growing array kept in pages: growing copies nothing, wastes at most a page, and leaves references valid.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace croft {

template <class T>
class Column {
public:
    std::size_t size() const { return size_; }
    T& operator[](std::size_t i) { return (*pages_[i / page_size])[i % page_size]; }
    const T& operator[](std::size_t i) const { return (*pages_[i / page_size])[i % page_size]; }

    void grow_to(std::size_t size) {
        while (pages_.size() * page_size < size) {
            pages_.push_back(std::make_unique<Page>());
        }
        size_ = size > size_ ? size : size_;
    }

    void fields(auto& visit) {
        const std::size_t size = visit.count(size_);
        if (visit.loading()) {
            *this = {};
            grow_to(size);
        }
        for (std::size_t i = 0; i < size; ++i) {
            visit("item", (*this)[i]);
        }
    }

private:
    static constexpr std::size_t page_size = 1024;
    using Page = std::array<T, page_size>;

    std::vector<std::unique_ptr<Page>> pages_;
    std::size_t size_ = 0;
};

} // namespace croft
