// Every unit that has entered or left the world, by kind and by cause. Moving, splitting and merging are not in it,
// so a recount that differs shows that something was made or lost on the way.
#pragma once

#include <croft/content/content.hpp>

#include <map>

namespace croft {

/// A word such as "spawned" or "destroyed". It must outlive the tick, as a literal does.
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

    Line& line(KindId kind, Cause cause) {
        Page& page = pages_[kind.index];
        const auto found = page.find(cause);
        return found != page.end() ? found->second : page[std::string(cause)];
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
    std::vector<Page> pages_;
};

} // namespace croft
