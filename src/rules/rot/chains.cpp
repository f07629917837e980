// Reading what turns into what, and refusing chains that would fill the world.
#include <croft/rules/rot.hpp>

namespace croft {
namespace {

using Becomings = std::vector<std::optional<Becoming>>;

constexpr std::int64_t most_from_one = 10'000;

/// The kinds that end as nothing at all, each after all that it turns into.
std::vector<std::size_t> vanishing(const Becomings& all) {
    std::vector<std::vector<std::size_t>> sources(all.size());
    std::vector<std::size_t> lasting_products(all.size());
    std::vector<std::size_t> order;
    for (std::size_t kind = 0; kind < all.size(); ++kind) {
        if (!all[kind]) {
            continue;
        }
        for (const Amount product : all[kind]->into) {
            sources[product.kind.index].push_back(kind);
            ++lasting_products[kind];
        }
        if (all[kind]->into.empty()) {
            order.push_back(kind);
        }
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const std::size_t source : sources[order[i]]) {
            if (--lasting_products[source] == 0) {
                order.push_back(source);
            }
        }
    }
    return order;
}

/// A cycle is bounded if each of its kinds leaves just one unit that lasts, and a chain if it multiplies only so far.
void refuse_runaways(const Content& content, const Becomings& all, const std::string& key) {
    const auto products = [&](std::size_t kind) {
        return all[kind] ? std::span(all[kind]->into) : std::span<const Amount>{};
    };
    const auto fail = [&](std::size_t kind, const auto&... cause) {
        content.kinds()[kind].keys.at(key).fail(
            concat("the ", key, " of ", in_quotes(content.kinds()[kind].name), cause...));
    };
    std::vector<int> sources_left(all.size());
    for (std::size_t kind = 0; kind < all.size(); ++kind) {
        std::ranges::for_each(products(kind), [&](Amount product) { ++sources_left[product.kind.index]; });
    }
    std::vector<std::size_t> outside_cycles;
    for (std::size_t kind = 0; kind < all.size(); ++kind) {
        if (sources_left[kind] == 0) {
            outside_cycles.push_back(kind);
        }
    }
    std::vector<std::int64_t> units(all.size(), 1);
    for (std::size_t i = 0; i < outside_cycles.size(); ++i) {
        const std::size_t kind = outside_cycles[i];
        for (const auto [product, count] : products(kind)) {
            units[product.index] = std::max(units[product.index], units[kind] * count);
            if (units[product.index] > most_from_one) {
                fail(kind, " is in a chain that turns one unit into more than the limit of ", most_from_one);
            }
            if (--sources_left[product.index] == 0) {
                outside_cycles.push_back(product.index);
            }
        }
    }
    std::vector<bool> vanishes(all.size());
    std::ranges::for_each(vanishing(all), [&](std::size_t kind) { vanishes[kind] = true; });
    for (std::size_t kind = 0; kind < all.size(); ++kind) {
        int lasting = 0;
        std::ranges::for_each(products(kind),
                              [&](Amount product) { lasting += vanishes[product.kind.index] ? 0 : product.count; });
        if (sources_left[kind] > 0 && lasting > 1) {
            fail(kind, " is in a cycle that multiplies without bound");
        }
    }
}

} // namespace

Becomings read_becomings(const Content& content, const std::string& key, const std::string& time) {
    auto all = content.read_each<Becoming>(key, [&](const Value& value, const Kind&) {
        const Value* into = value.allow({time, "into"}).find("into");
        return Becoming{value.at(time).number(1, max_ticks),
                        into != nullptr ? content.amounts(*into) : std::vector<Amount>{}};
    });
    refuse_runaways(content, all, key);
    return all;
}

} // namespace croft
