// How things of one kind can differ, and so fail to stack.
#pragma once

#include <croft/content/content.hpp>

namespace croft {

/// The engine gives these no meaning beyond keeping stacks apart.
struct Variant {
    static constexpr int best_quality = 100;

    KindId material{};
    int quality = 0;

    friend auto operator<=>(Variant, Variant) = default;
    /// False for the plain one.
    explicit operator bool() const { return *this != Variant{}; }

    void fields(auto& visit) {
        visit("material", material);
        visit("quality", quality);
    }
};

/// Numbers a kind together with a variant. A plain kind's is the kind's own number. Local code may compare them,
/// but keeps none, as that of a variant that is first made in a lane changes when the lanes close.
using Ware = std::uint32_t;

/// Of the kinds and variants, other than plain ones, that a world can ever have had.
inline constexpr std::size_t max_variants = 65'000;

} // namespace croft
