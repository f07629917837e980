#include <croft/rules/spare_stacks.hpp>

namespace croft {

bool SpareStacks::is_spare(Index::Key key) const {
    return work_.claims().unclaimed(things_, things_.from_key(key)) > 0;
}

Index::Key SpareStacks::spare_from(Index::Key key) const {
    while (key != Index::none && !is_spare(key)) {
        key = things_.index().next(key);
    }
    return key;
}

Index::Key SpareStacks::first_spare(Cell cell, KindId kind) const {
    constexpr int worth_remembering = 8;
    Index::Key key = things_.index().first_at(cell, kind.index);
    for (int passed = 0; passed < worth_remembering; ++passed) {
        if (key == Index::none || is_spare(key)) {
            return key;
        }
        key = things_.index().next(key);
    }
    const std::optional<Workforce::Lull> lull = work_.lull();
    if (!lull) {
        return spare_from(key);
    }
    const std::scoped_lock lock(mutex_);
    if (std::exchange(lull_, *lull) != *lull) {
        claimed_above_.clear();
    }
    Index::Key& known = claimed_above_.try_emplace({cell, kind}, key).first->second;
    known = spare_from(known);
    return known;
}

} // namespace croft
