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

        void operator+=(Line more) {
            made += more.made;
            ended += more.ended;
        }
        void fields(auto& visit) {
            visit("made", made);
            visit("ended", ended);
        }
    };
    using Page = std::map<std::string, Line, std::less<>>;

    explicit Ledger(std::size_t kinds) : pages_(kinds) {}

    /// Gives the ledger's own copy of the cause, which lasts until it is loaded again.
    Cause book(KindId kind, Cause cause, Line units) {
        auto& [kept, line] = entry(kind, cause);
        line += units;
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
        // A kind has few causes, most of which differ in length, so this compares fewer letters than `find`.
        if (page.size() <= 8) {
            for (Page::value_type& each : page) {
                if (each.first == cause) {
                    return each;
                }
            }
        }
        const auto found = page.find(cause);
        return found != page.end() ? *found : *page.emplace(cause, Line{}).first;
    }

    std::vector<Page> pages_;
};

} // namespace croft
