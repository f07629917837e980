#include "eager_update.hpp"

namespace croft::bench {

std::int64_t update_eagerly(std::vector<std::int32_t>& left, std::int32_t rate, std::int32_t span) {
    std::int64_t expired = 0;
    for (std::int32_t& time : left) {
        time -= rate;
        if (time <= 0) {
            time = span;
            ++expired;
        }
    }
    return expired;
}

std::int64_t update_eagerly_in_vectors(std::vector<std::int32_t>& left, std::int32_t rate, std::int32_t span) {
    std::int32_t expired = 0;
    for (std::int32_t& time : left) {
        const std::int32_t next = time - rate;
        expired += next <= 0 ? 1 : 0;
        time = next <= 0 ? span : next;
    }
    return expired;
}

} // namespace croft::bench
