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

} // namespace croft::bench
