// The storage under Column, CellGrid, Pool and the like: pages of elements that never move, and that another thread can
// read as they were at one moment while the world goes on changing them.
//
// Freezing copies only the table of pages. From then on, the first non-const access to an element copies its old value
// aside. It goes by element and not by page because a large world writes to most pages within seconds, but to few of
// their elements. The reader takes the old value where there is one and the live element where there is not, under the
// page's lock, which a writer needs only for that first access. So the two never touch one element at once.
//
// A non-const reference must therefore not be kept from before a freeze, which happens between ticks, and used after
// it.
#pragma once

#include <croft/core/detail/page_table.hpp>
#include <croft/core/visitor.hpp>

#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <tuple>

namespace croft::detail {

template <class T, std::size_t PageSize>
struct alignas(sizeof(T) * PageSize >= 4096 ? std::max<std::size_t>(64, alignof(T)) : alignof(T)) Page {
    std::array<T, PageSize> elements;
};

/// What the owner of frozen pages sees of them. It is apart so that elements need be copyable only if they are saved.
class Keeper {
public:
    Keeper() = default;
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;
    virtual ~Keeper() = default;

    /// Whether the reader may still need old values.
    bool active() const { return active_.load(std::memory_order_acquire); }
    virtual void keep(std::size_t index) = 0;
    /// Takes over the pages of an owner that is going away.
    virtual void adopt(std::shared_ptr<void> pages) = 0;

protected:
    std::atomic<bool> active_ = true;
};

/// One thread reads it, through the same functions that `Pages` has for reading.
template <class T, std::size_t PageSize>
class FrozenPages final : public Keeper {
public:
    explicit FrozenPages(const PageTable<Page<T, PageSize>>& table) : pages_(table.size()), kept_(table.size()) {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            pages_[page] = table.find(page);
        }
        std::ranges::fill(all_kept_.marks, ~std::uint64_t{0});
    }

    std::size_t page_count() const { return pages_.size(); }

    T operator[](std::size_t index) const {
        const std::size_t page = index / PageSize;
        const std::scoped_lock lock(shard_of(page).mutex);
        return old_value(page, index % PageSize);
    }

    /// It copies a few elements at a time, so that no lock is held for long, or while `use` runs.
    void each_in(std::size_t page, auto&& use) const {
        if (pages_[page] == nullptr) {
            return;
        }
        for (std::size_t first = 0; first < PageSize; first += batch_size) {
            {
                const std::scoped_lock lock(shard_of(page).mutex);
                for (std::size_t i = 0; i < batch_size; ++i) {
                    (*batch_)[i] = old_value(page, first + i);
                }
            }
            for (std::size_t i = 0; i < batch_size; ++i) {
                use(page * PageSize + first + i, std::as_const((*batch_)[i]));
            }
        }
    }

    /// The reader will not come back to this page.
    void release(std::size_t page) {
        Values values; // freed after the lock is
        const std::scoped_lock lock(shard_of(page).mutex);
        Kept* kept = kept_[page].exchange(&all_kept_, std::memory_order_release);
        if (kept != nullptr && kept != &all_kept_) {
            std::swap(values, kept->values);
        }
    }

    /// The reader is done. The marks stay until the owner lets go, as a writer may be looking at them.
    void finish() {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            release(page);
        }
        batch_.reset();
        active_.store(false, std::memory_order_release);
    }

    void keep(std::size_t index) override {
        const std::size_t page = index / PageSize;
        const std::size_t place = index % PageSize;
        if (page < pages_.size() && !is_kept(kept_[page].load(std::memory_order_acquire), place) &&
            pages_[page] != nullptr) {
            copy_aside(page, place);
        }
    }

    void adopt(std::shared_ptr<void> pages) override { adopted_ = std::move(pages); }

private:
    static constexpr std::size_t batch_size = 64;
    static_assert(PageSize % batch_size == 0 && PageSize <= 65'536);

    struct Old {
        T value;
    };
    struct Values {
        std::vector<std::uint16_t> places;
        std::vector<Old> old; ///< in the same order
    };
    struct Kept {
        std::array<std::atomic<std::uint64_t>, PageSize / 64> marks{};
        Values values;
    };
    struct Shard {
        std::mutex mutex;
        std::vector<std::unique_ptr<Kept>> owned;
    };

    static bool is_kept(const Kept* kept, std::size_t place) {
        return kept != nullptr && (kept->marks[place / 64].load(std::memory_order_acquire) >> place % 64 & 1) != 0;
    }

    Shard& shard_of(std::size_t page) const { return shards_[page % shards_.size()]; }

    /// The page's lock must be held.
    const T& old_value(std::size_t page, std::size_t place) const {
        const Kept* kept = kept_[page].load(std::memory_order_relaxed);
        if (!is_kept(kept, place)) {
            return pages_[page]->elements[place];
        }
        const auto& [places, old] = kept->values;
        return old.at(std::ranges::find(places, static_cast<std::uint16_t>(place)) - places.begin()).value;
    }

    void copy_aside(std::size_t page, std::size_t place) {
        Shard& shard = shard_of(page);
        const std::scoped_lock lock(shard.mutex);
        Kept* kept = kept_[page].load(std::memory_order_relaxed);
        if (is_kept(kept, place)) {
            return;
        }
        if (kept == nullptr) {
            kept = shard.owned.emplace_back(std::make_unique<Kept>()).get();
            kept_[page].store(kept, std::memory_order_release);
        }
        auto& [places, old] = kept->values;
        places.reserve(std::bit_ceil(places.size() + 1)); // so that a lack of memory cannot part the two lists
        old.push_back({pages_[page]->elements[place]});
        places.push_back(static_cast<std::uint16_t>(place));
        kept->marks[place / 64].fetch_or(std::uint64_t{1} << place % 64, std::memory_order_release);
    }

    std::vector<const Page<T, PageSize>*> pages_;
    std::vector<std::atomic<Kept*>> kept_;
    Kept all_kept_; ///< stands for every page that has been released
    mutable std::array<Shard, 64> shards_;
    std::unique_ptr<std::array<T, batch_size>> batch_ = std::make_unique<std::array<T, batch_size>>();
    std::shared_ptr<void> adopted_;
};

template <class T, std::size_t PageSize>
class Pages {
public:
    static constexpr bool freezable = std::is_copy_constructible_v<T> && std::is_copy_assignable_v<T>;

    Pages() = default;
    Pages(Pages&&) noexcept = default;
    Pages& operator=(Pages&& other) noexcept {
        Pages taken(std::move(other));
        std::swap(table_, taken.table_);
        std::swap(keeper_, taken.keeper_);
        return *this;
    }
    ~Pages() {
        if (frozen()) {
            keeper_->adopt(std::make_shared<PageTable<Page<T, PageSize>>>(std::move(table_)));
        }
    }

    std::size_t page_count() const { return table_.size(); }
    bool has_page(std::size_t page) const { return table_.find(page) != nullptr; }
    /// Null if its page is not there.
    const T* find(std::size_t index) const {
        const auto* page = table_.find(index / PageSize);
        return page != nullptr ? &page->elements[index % PageSize] : nullptr;
    }

    // These make a page if it is not there. Threads may do so while others read and edit.

    std::span<T, PageSize> add_page(std::size_t page) {
        return table_.add(page, [](auto&) {}).elements;
    }
    void make_room_for(std::size_t index) {
        if (!has_page(index / PageSize)) [[unlikely]] {
            add_page(index / PageSize);
        }
    }
    /// A new page is filled with `blank`.
    void make_room_for(std::size_t index, const T& blank) {
        if (!has_page(index / PageSize)) [[unlikely]] {
            table_.add(index / PageSize, [&](auto& page) { page.elements.fill(blank); });
        }
    }

    // An element's page must be there. Threads may edit different elements at once.

    const T& operator[](std::size_t index) const { return table_[index / PageSize].elements[index % PageSize]; }
    T& edit(std::size_t index) {
        if (frozen()) [[unlikely]] {
            keeper_->keep(index);
        }
        return table_[index / PageSize].elements[index % PageSize];
    }

    /// Calls `use(index, element)` for all of a page, if it is there.
    void each_in(std::size_t page, auto&& use) const {
        const auto* found = table_.find(page);
        if (found == nullptr) {
            return;
        }
        for (std::size_t place = 0; place < PageSize; ++place) {
            use(page * PageSize + place, found->elements[place]);
        }
    }
    void release(std::size_t /*page*/) const {}

    bool frozen() const { return keeper_ && keeper_->active(); }
    /// They stay frozen for as long as the result, or a copy of it, lasts.
    std::shared_ptr<FrozenPages<T, PageSize>> freeze() {
        auto pages = std::make_shared<FrozenPages<T, PageSize>>(table_);
        keeper_ = pages;
        return {pages.get(), [pages](FrozenPages<T, PageSize>*) { pages->finish(); }};
    }

private:
    PageTable<Page<T, PageSize>> table_;
    std::shared_ptr<Keeper> keeper_;
};

/// Calls `write(visitor, pages...)` for a visit that is not loading: at once, or later with the pages as they are now
/// if the visitor defers and no earlier snapshot is still reading them. `write` must own all else that it uses.
template <class... Each>
void write_pages(Visitor& visit, auto write, Each&... pages) {
    if constexpr ((Each::freezable && ...)) {
        if (visit.defers() && !(pages.frozen() || ...)) {
            visit.defer([write = std::move(write), frozen = std::tuple(pages.freeze()...)](Visitor& later) {
                std::apply([&](const auto&... each) { write(later, *each...); }, frozen);
            });
            return;
        }
    }
    write(visit, std::as_const(pages)...);
}

/// How many elements of live or frozen pages pass a test.
std::size_t count_elements(auto& pages, auto&& test) {
    std::size_t count = 0;
    for (std::size_t page = 0; page < pages.page_count(); ++page) {
        pages.each_in(page, [&](std::size_t, const auto& element) { count += test(element) ? 1 : 0; });
    }
    return count;
}

/// Calls `use(index, element)` for every element of live or frozen pages, which cannot be read again afterwards.
void read_through(auto& pages, auto&& use) {
    for (std::size_t page = 0; page < pages.page_count(); ++page) {
        pages.each_in(page, use);
        pages.release(page);
    }
}

} // namespace croft::detail
