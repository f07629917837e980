// Loops that are written for the compiler to vectorise, and a way to run them on the widest vectors that the processor
// has. They use whole numbers only, so every width gives the same result.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace croft {

/// Tests turn this off, to hold the narrow code against the wide.
inline std::atomic<bool> wide_vectors_allowed = true;

#if defined(__x86_64__)
/// All that `work` calls is inlined here, unless it says otherwise, and so is compiled a second time for AVX2.
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto run_with_avx2(auto& work) {
    return work();
}
#endif

auto run_vectorised(auto&& work) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        wide_vectors_allowed.load(std::memory_order_relaxed)) {
        return run_with_avx2(work);
    }
#endif
    return work();
}

} // namespace croft
