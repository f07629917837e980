// Granaries and markets: floors that are stockpiles for as long as they stand.
//
// A market outranks a granary, which outranks a plain stockpile, so haulers and their carts keep each filled from the
// last.
#include <croft/rules/hauling.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

class Stores {
public:
    explicit Stores(Setup& setup)
        : world_(setup.world()), stores_(world_.content().read_each<Stockpile>(
                                     "store", Form::floor, [this](const Value& keys) { return read(keys); })) {
        setup.on_change(
            {.kinds = KindSet(world_.things(), "store"), .what = {Change::What::arrived, Change::What::ended}},
            [this](const Change& change) { follow(change); });
        setup.system(Phase::late, [this] {
            for (const Command& order : std::exchange(due_, {})) {
                std::ignore = world_.apply(order);
            }
        });
    }

    void fields(Visitor& visit) { visit("due", due_); }

private:
    Stockpile read(const Value& keys) const {
        const bool cooked_only = keys.allow({"holds", "priority"}).at("holds").choice("store", {"food", "cooked"}) == 1;
        const KindSet held(world_.things(), [&](const Kind& kind) {
            return kind.form == Form::item && kind.key("food") != nullptr &&
                   (!cooked_only || kind.key("food")->flag("cooked"));
        });
        return {.accepts = {std::from_range, held.kinds()},
                .priority = keys.at("priority").number(-Stockpile::max_priority, Stockpile::max_priority)};
    }

    void follow(const Change& change) {
        Stockpile stockpile = *stores_[change.kind.index];
        stockpile.area = change.area();
        due_.push_back(change.what == Change::What::arrived ? Command::of(stockpile)
                                                            : Command::of(RemoveStockpile{change.area()}));
        due_.back().faction = change.owner;
    }

    World& world_;
    std::vector<std::optional<Stockpile>> stores_; ///< by kind
    std::vector<Command> due_;
};

} // namespace

Rule stores_rule() {
    return {.name = "stores",
            .needs = {"hauling"},
            .keys = {.thing = {"store"}},
            .install = [](Setup& setup) { setup.state<Stores>("stores", setup); },
            .option = story_option};
}

} // namespace croft
