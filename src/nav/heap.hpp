// A binary min-heap. The standard one gives up equal items in an order that differs between libraries.
#pragma once

#include <cstddef>
#include <vector>

namespace croft {

template <class Item>
class Heap {
public:
    bool empty() const { return items_.empty(); }
    void clear() { items_.clear(); }
    const Item& top() const { return items_.front(); }

    void push(Item item) {
        items_.push_back(item);
        raise(items_.size() - 1, item);
    }

    Item pop() {
        const Item least = items_.front();
        const Item last = items_.back();
        const std::size_t size = items_.size() - 1;
        // Sinking the hole all the way, then raising the last item from there, has no branch that is hard to predict.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            child += items_[child + 1] < items_[child] ? 1 : 0;
            items_[hole] = items_[child];
            hole = child;
        }
        if (hole == size && hole > 0) {
            hole = (hole - 1) / 2;
        }
        raise(hole, last);
        items_.pop_back();
        return least;
    }

private:
    void raise(std::size_t hole, Item item) {
        for (; hole > 0 && item < items_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
            items_[hole] = items_[(hole - 1) / 2];
        }
        items_[hole] = item;
    }

    std::vector<Item> items_;
};

} // namespace croft
