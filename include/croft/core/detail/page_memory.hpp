// Memory for the pages of one table, which is freed all together.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace croft::detail {

/// A small table gets each page from the heap. A large one gets them from slabs of the size of the processor's huge
/// pages, which spares it most page faults and most misses in translating addresses.
class PageMemory {
public:
    /// The size and alignment must be the same each time.
    void* take(std::size_t size, std::align_val_t alignment);

private:
    struct Free {
        std::align_val_t alignment;
        void operator()(std::byte* block) const { ::operator delete(block, alignment); }
    };

    std::vector<std::unique_ptr<std::byte, Free>> blocks_;
    std::size_t taken_ = 0;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0; ///< from `next_`, in the last block
};

} // namespace croft::detail
