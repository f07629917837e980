// The rules' reactions to changes, listed by kind so that a change costs nothing to those that it does not concern.
#pragma once

#include <croft/work/interest.hpp>

#include <deque>

namespace croft {

class ChangeReactions {
public:
    using React = std::function<void(const Change&)>;

    void add(const Content& content, const ChangeInterest& interest, React react) {
        unsigned sorts = interest.what.empty() ? ~0U : 0U;
        for (const Change::What what : interest.what) {
            sorts |= bit_of(what);
        }
        const Reaction& added = all_.emplace_back(sorts, interest.when, std::move(react));
        by_kind_.resize(content.kinds().size());
        interest.kinds.each(content, [&](KindId kind) { by_kind_[kind.index].push_back(&added); });
    }

    /// Calls `use(react)` for each that wants a change, in the order of adding. It runs on several threads.
    void each_for(const Change& change, auto&& use) const {
        if (all_.empty()) {
            return;
        }
        for (const Reaction* reaction : by_kind_[change.kind.index]) {
            if ((reaction->sorts & bit_of(change.what)) != 0 && (!reaction->when || reaction->when(change))) {
                use(reaction->react);
            }
        }
    }

private:
    struct Reaction {
        unsigned sorts = 0; ///< a bit for each `Change::What`
        std::function<bool(const Change&)> when;
        React react;
    };

    static unsigned bit_of(Change::What what) { return 1U << std::to_underlying(what); }

    std::deque<Reaction> all_;
    std::vector<std::vector<const Reaction*>> by_kind_;
};

} // namespace croft
