// The names of things. No two are alike but for letter case and outer spaces.
#pragma once

#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/things/pool.hpp>

#include <unordered_map>

namespace croft::detail {

class Names {
public:
    std::string_view of(ThingId thing) const {
        const std::string* found = names_.find(thing);
        return found != nullptr ? *found : std::string_view{};
    }
    ThingId find(std::string_view name) const {
        const std::scoped_lock lock(mutex_);
        const auto found = by_name_.find(folded(name));
        return found != by_name_.end() ? found->second : ThingId{};
    }

    void give(ThingId thing, std::string_view name) {
        const std::string copy(trimmed(name));
        erase(thing);
        names_[thing] = copy;
        const std::scoped_lock lock(mutex_);
        by_name_[folded(copy)] = thing;
    }
    void erase(ThingId thing) {
        if (const std::string_view name = of(thing); !name.empty()) {
            const std::scoped_lock lock(mutex_);
            by_name_.erase(folded(name));
            names_.erase(thing);
        }
    }

    Pool<std::string>& saved() { return names_; }
    /// After loading.
    void rebuild(const std::function<bool(ThingId)>& is_alive) {
        by_name_.clear();
        names_.each([&](ThingId thing, const std::string& name) {
            require(is_alive(thing) && by_name_.emplace(folded(name), thing).second,
                    "a name is nobody's, or is used twice");
        });
    }

private:
    Pool<std::string> names_;
    std::unordered_map<std::string, ThingId> by_name_;
    mutable std::mutex mutex_; ///< for lanes, in which a name ends with its thing or passes to another
};

} // namespace croft::detail
