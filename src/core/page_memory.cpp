#include <croft/core/detail/page_memory.hpp>
#include <croft/core/system.hpp>

#include <utility>

namespace croft::detail {

void* PageMemory::take(std::size_t size, std::align_val_t alignment) {
    constexpr std::size_t slab = std::size_t{2} << 20;
    if (left_ < size) {
        // So a slab that is hardly used adds at most a half.
        const bool is_large = taken_ >= 2 * slab && size <= slab / 16;
        const std::size_t block_size = is_large ? slab : size;
        const std::align_val_t block_alignment = is_large ? std::align_val_t{slab} : alignment;
        std::unique_ptr<std::byte, Free> block(static_cast<std::byte*>(::operator new(block_size, block_alignment)),
                                               Free{block_alignment});
        next_ = blocks_.emplace_back(std::move(block)).get();
        left_ = block_size;
        if (is_large) {
            prefer_huge_pages(next_, slab);
        }
    }
    taken_ += size;
    left_ -= size;
    return std::exchange(next_, next_ + size);
}

} // namespace croft::detail
