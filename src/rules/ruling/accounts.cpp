#include "ruling.hpp"

#include <croft/rules/story/census.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

class Accounts {
public:
    explicit Accounts(Setup& setup)
        : world_(setup.world()), things_(world_.things()), people_(setup.needed<Lives>().people()) {
        setup.system(Phase::late, [this] {
            if (world_.tick() % ticks_per_day == 0) {
                close_the_day();
            }
        });
        setup.page("town", [this] { return page(); });
    }

    void fields(Visitor& visit) {
        visit("day_before", day_before_);
        visit("day_ended", day_ended_);
    }

private:
    /// The ledger, and each faction's units, as they stood when a day ended.
    struct Books {
        std::map<KindId, Ledger::Page> pages;
        std::map<std::pair<FactionId, KindId>, std::int64_t> units;

        std::int64_t units_of(FactionId faction, KindId kind) const {
            return units.contains({faction, kind}) ? units.at({faction, kind}) : 0;
        }
        Ledger::Line line(KindId kind, const std::string& cause) const {
            return pages.contains(kind) && pages.at(kind).contains(cause) ? pages.at(kind).at(cause) : Ledger::Line{};
        }
        void fields(auto& visit) {
            visit("pages", pages);
            visit("units", units);
        }
    };

    void close_the_day() {
        day_before_ = std::exchange(day_ended_, {});
        for (KindId kind{0}; kind.index < world_.content().kinds().size(); ++kind.index) {
            if (world_.content()[kind].form != Form::item || things_.ledger().page(kind).empty()) {
                continue;
            }
            day_ended_.pages[kind] = things_.ledger().page(kind);
            each_peopled_faction(world_, people_, [&](FactionId faction) {
                day_ended_.units[{faction, kind}] = things_.usable_units(kind, faction);
            });
        }
    }

    /// Such as "40 made; 31 used (28 eaten, 3 rotted)". Empty if there was neither.
    std::string made_and_used(KindId kind) const {
        Ledger::Line total;
        Keys uses;
        for (const auto& [cause, now] : day_ended_.pages.at(kind)) {
            const Ledger::Line before = day_before_.line(kind, cause);
            total += {now.made - before.made, now.ended - before.ended};
            if (now.ended > before.ended) {
                uses.push_back(concat(now.ended - before.ended, " ", cause));
            }
        }
        if (total.made == 0 && total.ended == 0) {
            return "";
        }
        return concat(total.made, " made, ", total.ended, " used", uses.empty() ? "" : concat(" (", listed(uses), ")"));
    }

    std::string net_change(KindId kind) const {
        const FactionId faction = world_.faction();
        const std::int64_t more = day_ended_.units_of(faction, kind) - day_before_.units_of(faction, kind);
        return more == 0 ? "" : concat(std::abs(more), more > 0 ? " more" : " fewer");
    }

    std::vector<PageRow> page() const {
        // The ledger is the whole world's, so among other factions each is told only how its own stock has changed.
        const bool is_alone = people_.units() == people_.units(world_.faction());
        std::vector<PageRow> rows{{"made and used yesterday"}};
        for (const auto& [kind, page] : day_ended_.pages) {
            if (const std::string change = is_alone ? made_and_used(kind) : net_change(kind); !change.empty()) {
                rows.push_back({world_.content()[kind].name,
                                concat(change, "; ", things_.usable_units(kind, world_.faction()), " now."),
                                {kind}});
            }
        }
        return rows;
    }

    const World& world_;
    const Things& things_;
    const KindSet& people_;
    Books day_before_;
    Books day_ended_;
};

} // namespace

void install_accounts(Setup& setup) {
    setup.state<Accounts>("accounts", setup);
}

} // namespace croft
