// One component: a value for some things. It is visited in the order of their ids, however it was filled, and a
// reference to a value stays valid until that value is erased.
#pragma once

#include <croft/core/column.hpp>
#include <croft/core/error.hpp>
#include <croft/core/id.hpp>

namespace croft {

using ThingId = GenerationalId<struct ThingTag>;

/// Told of what happens to things at the moment it happens, to keep data about them true. It must not create, move or
/// destroy things: a rule reacts to the change log for that.
class Watcher {
public:
    virtual ~Watcher() = default;
    /// `source` is the stack that it was split from, if any.
    virtual void created(ThingId /*thing*/, ThingId /*source*/) {}
    /// Just before `count` units of one stack join another.
    virtual void merging(ThingId /*from*/, int /*count*/, ThingId /*into*/) {}
    /// It was picked up, put down or moved, other than by walking.
    virtual void placed(ThingId /*thing*/) {}
    virtual void ending(ThingId /*thing*/) {}
};

template <class T>
class Pool final : public Watcher {
public:
    std::size_t size() const { return values_.size() - unused_.size(); }

    /// Null if the thing has none, or is gone.
    const T* find(ThingId thing) const {
        const std::uint32_t slot = slot_of(thing.index);
        return slot != 0 && values_[slot - 1].first == thing ? &values_[slot - 1].second : nullptr;
    }
    T* find(ThingId thing) { return const_cast<T*>(static_cast<const Pool&>(*this).find(thing)); }

    /// Gives the thing a default value if it has none. It must be alive.
    T& operator[](ThingId thing) {
        if (thing.index / page_size >= pages_.size()) {
            pages_.resize(thing.index / page_size + 1);
        }
        auto& page = pages_[thing.index / page_size];
        if (!page) {
            page = std::make_unique<Page>();
        }
        std::uint32_t& slot = (*page)[thing.index % page_size];
        if (slot == 0) {
            if (unused_.empty()) {
                values_.grow_to(values_.size() + 1);
                unused_.push_back(static_cast<std::uint32_t>(values_.size()));
            }
            slot = unused_.back();
            unused_.pop_back();
            values_[slot - 1].first = thing;
        }
        return values_[slot - 1].second;
    }

    void erase(ThingId thing) {
        if (find(thing) != nullptr) {
            std::uint32_t& slot = (*pages_[thing.index / page_size])[thing.index % page_size];
            values_[slot - 1] = {};
            unused_.push_back(slot);
            slot = 0;
        }
    }
    void ending(ThingId thing) override { erase(thing); }

    /// Calls `use(thing, value)`.
    void each(auto&& use) const {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            for (std::size_t i = 0; pages_[page] && i < page_size; ++i) {
                if (const std::uint32_t slot = (*pages_[page])[i]; slot != 0) {
                    use(values_[slot - 1].first, values_[slot - 1].second);
                }
            }
        }
    }

    void fields(auto& visit) {
        const std::size_t count = visit.count(size());
        if (!visit.loading()) {
            each([&](ThingId thing, const T& value) {
                visit("thing", thing);
                visit("value", const_cast<T&>(value));
            });
            return;
        }
        *this = {};
        for (std::size_t i = 0; i < count; ++i) {
            ThingId thing;
            visit("thing", thing);
            require(thing && slot_of(thing.index) == 0, "a component is nobody's, or is given twice");
            visit("value", (*this)[thing]);
        }
    }

private:
    static constexpr std::size_t page_size = 256;
    using Page = std::array<std::uint32_t, page_size>;

    /// From 1; 0 if there is none.
    std::uint32_t slot_of(std::uint32_t index) const {
        return index / page_size < pages_.size() && pages_[index / page_size]
                   ? (*pages_[index / page_size])[index % page_size]
                   : 0;
    }

    std::vector<std::unique_ptr<Page>> pages_;
    Column<std::pair<ThingId, T>> values_;
    std::vector<std::uint32_t> unused_;
};

} // namespace croft
