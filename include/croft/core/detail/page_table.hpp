// Pages by number, which threads may add while others read.
//
// Readers take no lock. So a table that has been outgrown is kept, as one of them may still be looking at it; each is
// twice the size of the last, which bounds the waste.
#pragma once

#include <croft/core/detail/page_memory.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace croft::detail {

/// A mutex for a class that can be moved, which is never done while threads use it.
struct MemberMutex : std::mutex {
    MemberMutex() = default;
    MemberMutex(MemberMutex&& /*other*/) noexcept {}
    MemberMutex& operator=(MemberMutex&& /*other*/) noexcept { return *this; }
};

template <class Page>
class PageTable {
public:
    PageTable() = default;
    PageTable(PageTable&& other) noexcept { swap(other); }
    PageTable& operator=(PageTable&& other) noexcept {
        PageTable(std::move(other)).swap(*this);
        return *this;
    }
    ~PageTable() {
        for (std::size_t number = 0; number < size(); ++number) {
            if (Page* page = find(number)) {
                std::destroy_at(page);
            }
        }
    }

    /// No page has a number as high as this.
    std::size_t size() const { return size_.load(std::memory_order_acquire); }
    /// Null if it is not there.
    Page* find(std::size_t number) const { return number < size() ? entry(number) : nullptr; }
    /// It must be there.
    Page& operator[](std::size_t number) const { return *entry(number); }

    /// If the page is not there, it is made, and given to `fill` before any other thread can see it.
    [[gnu::noinline]] Page& add(std::size_t number, auto&& fill) {
        const std::scoped_lock lock(mutex_);
        if (Page* found = find(number)) {
            return *found;
        }
        if (tables_.empty() || number >= tables_.back().size()) {
            outgrow(std::max<std::size_t>(2 * number, 4));
        }
        Page* page = new (memory_.take(sizeof(Page), std::align_val_t{alignof(Page)})) Page();
        fill(*page);
        tables_.back()[number].store(page, std::memory_order_release);
        size_.store(std::max(size(), number + 1), std::memory_order_release);
        return *page;
    }

private:
    using Entry = std::atomic<Page*>;

    Page* entry(std::size_t number) const {
        return newest_.load(std::memory_order_acquire)[number].load(std::memory_order_acquire);
    }

    void outgrow(std::size_t room) {
        std::vector<Entry>& table = tables_.emplace_back(room);
        for (std::size_t number = 0; number < size(); ++number) {
            table[number].store(entry(number), std::memory_order_relaxed);
        }
        newest_.store(table.data(), std::memory_order_release);
    }

    void swap(PageTable& other) noexcept {
        newest_ = other.newest_.exchange(newest_);
        size_ = other.size_.exchange(size_);
        tables_.swap(other.tables_);
        std::swap(memory_, other.memory_);
    }

    std::atomic<Entry*> newest_ = nullptr;
    std::atomic<std::size_t> size_ = 0;
    std::vector<std::vector<Entry>> tables_;
    PageMemory memory_;
    std::mutex mutex_;
};

} // namespace croft::detail
