// Every unit that has entered or left the world, by kind and by cause. Moving, splitting and merging are not in it,
// so a recount that differs shows that something was made or lost on the way.
#pragma once

#include <croft/content/content.hpp>

#include <map>

namespace croft {

/// A word such as "spawned" or "destroyed". The ledger keeps a copy.
using Cause = std::string_view;

class Ledger {
public:
    struct Line {
        std::int64_t made = 0;
        std::int64_t ended = 0;

        void fields(auto& visit) {
            visit("made", made);
            visit("ended", ended);
        }
    };
    using Page = std::map<std::string, Line, std::less<>>;

    explicit Ledger(std::size_t kinds) : pages_(kinds) {}

    // These give the ledger's own copy of the cause, which lasts until it is loaded again.

    Cause book_made(KindId kind, Cause cause, int units) {
        auto& [kept, line] = entry(kind, cause);
        line.made += units;
        return kept;
    }
    Cause book_ended(KindId kind, Cause cause, int units) {
        auto& [kept, line] = entry(kind, cause);
        line.ended += units;
        return kept;
    }

    const Page& page(KindId kind) const { return pages_.at(kind.index); }
    std::int64_t balance(KindId kind) const {
        std::int64_t units = 0;
        for (const auto& [cause, entry] : page(kind)) {
            units += entry.made - entry.ended;
        }
        return units;
    }

    void fields(auto& visit) {
        const std::size_t kinds = pages_.size();
        visit("pages", pages_);
        if (visit.loading()) {
            pages_.resize(kinds);
        }
    }

private:
    Page::value_type& entry(KindId kind, Cause cause) {
        Page& page = pages_[kind.index];
        const auto found = page.find(cause);
        return found != page.end() ? *found : *page.emplace(cause, Line{}).first;
    }

    std::vector<Page> pages_;
};

} // namespace croft
