// What a board or a reaction needs to hear of. One that does not say hears of everything, which is right but slow.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/work/job.hpp>

namespace croft {

/// Picks some kinds, and by default none. It is asked about each kind once, when it is registered.
class KindTest {
public:
    KindTest() = default;
    KindTest(Form form) : KindTest({form}) {}
    KindTest(std::initializer_list<Form> forms)
        : KindTest([all = std::vector(forms)](const Kind& kind) { return std::ranges::contains(all, kind.form); }) {}
    KindTest(const KindSet& kinds) : tests_{[kinds](KindId id, const Kind&) { return kinds.contains(id); }} {}
    template <std::predicate<const Kind&> Test>
    KindTest(Test test) : tests_{[test = std::move(test)](KindId, const Kind& kind) { return test(kind); }} {}

    static KindTest all() {
        return [](const Kind&) { return true; };
    }
    friend KindTest operator|(KindTest some, const KindTest& others) {
        some.tests_.insert(some.tests_.end(), others.tests_.begin(), others.tests_.end());
        return some;
    }

    /// Calls `use(id)` for each kind that it picks.
    void each(const Content& content, auto&& use) const {
        for (std::size_t index = 0; index < content.kinds().size(); ++index) {
            const auto id = KindId::at(index);
            if (std::ranges::any_of(tests_, [&](const auto& test) { return test(id, content[id]); })) {
                use(id);
            }
        }
    }

private:
    std::vector<std::function<bool(KindId, const Kind&)>> tests_; ///< a kind need pass only one
};

/// Which touches of a cell count. Edits of the map and `work.touch(cell)` always do.
struct Interest {
    /// Changes to things of these kinds, on the cell or held there, and claims on them.
    KindTest kinds{};
    /// Claims in these spaces.
    std::vector<SpaceId> spaces{};
};

/// Which changes count: those that meet all three parts.
struct ChangeInterest {
    KindTest kinds = KindTest::all();
    /// Every sort, if it is empty.
    std::vector<Change::What> what{};
    /// Optional. It runs on several threads, before any reaction to the same batch of changes, and changes nothing.
    std::function<bool(const Change&)> when{};
};

} // namespace croft
