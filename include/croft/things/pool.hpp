// One component: a value for some things. It is visited in the order of their ids, however it was filled, and a
// reference to a value stays valid until that value is erased. A snapshot therefore copies all of it while the world
// waits, unless its owner has called `allow_late_snapshots`.
//
// Lanes may find, add and erase the values of different things at once. They do not ask for `size` or `each`.
#pragma once

#include <croft/core/column.hpp>
#include <croft/core/error.hpp>
#include <croft/core/id.hpp>
#include <croft/core/lanes.hpp>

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
    T* find(ThingId thing) {
        const std::uint32_t slot = slot_of(thing.index);
        return slot != 0 && std::as_const(values_)[slot - 1].first == thing ? &values_[slot - 1].second : nullptr;
    }

    /// Gives the thing a default value if it has none. It must be alive.
    T& operator[](ThingId thing) {
        std::uint32_t slot = slot_of(thing.index);
        if (slot == 0) {
            slots_.make_room_for(thing.index);
            slot = take_slot();
            slots_.edit(thing.index) = slot;
            values_[slot - 1].first = thing;
        }
        return values_[slot - 1].second;
    }

    void erase(ThingId thing) {
        if (find(thing) != nullptr) {
            const std::uint32_t slot = std::exchange(slots_.edit(thing.index), 0);
            values_[slot - 1] = {};
            const auto lock = lock_in_lane();
            unused_.push_back(slot);
        }
    }
    void ending(ThingId thing) override { erase(thing); }

    /// Calls `use(thing, value)`.
    void each(auto&& use) const { each_of(slots_, values_, use); }

    /// Lets a snapshot read it in the background, which is worth it for many thousands of values. The owner promises
    /// what a saved `Column` asks for: above all, never to write through a reference from an earlier tick.
    void allow_late_snapshots() { late_snapshots_ = true; }

    void fields(Visitor& visit) {
        const std::size_t count = visit.count(size());
        if (visit.loading()) {
            load(visit, count);
            return;
        }
        const auto write = [](Visitor& out, auto& slots, auto& values) {
            each_of(slots, values, [&](ThingId thing, const T& value) {
                out("thing", thing);
                out("value", const_cast<T&>(value));
            });
        };
        if (late_snapshots_) {
            detail::write_pages(visit, write, slots_, values_.pages());
        } else {
            write(visit, std::as_const(slots_), std::as_const(values_.pages()));
        }
    }

private:
    static constexpr std::size_t page_size = 256;

    static void each_of(auto& slots, auto& values, auto&& use) {
        detail::read_through(slots, [&](std::size_t, std::uint32_t slot) {
            if (slot != 0) {
                const auto& [thing, value] = values[slot - 1];
                use(thing, value);
            }
        });
    }

    void load(Visitor& visit, std::size_t count) {
        slots_ = {};
        values_ = {};
        unused_.clear();
        for (std::size_t i = 0; i < count; ++i) {
            ThingId thing;
            visit("thing", thing);
            require(thing && slot_of(thing.index) == 0, "a component is nobody's, or is given twice");
            visit("value", (*this)[thing]);
        }
    }

    /// From 1; 0 if there is none.
    std::uint32_t slot_of(std::uint32_t index) const {
        const std::uint32_t* slot = slots_.find(index);
        return slot != nullptr ? *slot : 0;
    }

    /// Which slot a value gets depends on the threads, and never shows.
    std::uint32_t take_slot() {
        const auto lock = lock_in_lane();
        if (unused_.empty()) {
            values_.grow_to(values_.size() + 1);
            return static_cast<std::uint32_t>(values_.size());
        }
        const std::uint32_t slot = unused_.back();
        unused_.pop_back();
        return slot;
    }
    std::unique_lock<std::mutex> lock_in_lane() {
        return Lanes::is_in_lane() ? std::unique_lock<std::mutex>(slots_mutex_) : std::unique_lock<std::mutex>();
    }

    detail::Pages<std::uint32_t, page_size> slots_; ///< by the thing's index
    Column<std::pair<ThingId, T>> values_;
    std::vector<std::uint32_t> unused_;
    bool late_snapshots_ = false;
    detail::MemberMutex slots_mutex_;
};

} // namespace croft
