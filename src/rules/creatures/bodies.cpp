#include <croft/core/text.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

void name_bodies(Setup& setup, const std::string& key) {
    Things& things = setup.world().things();
    const KindSet bodies(things, key);
    const auto namer_for = [&things, bodies](ThingId dead) -> Things::Made {
        if (things.name(dead).empty()) {
            return {};
        }
        return [&things, bodies, name = concat("the body of ", things.name(dead))](ThingId left) {
            if (bodies.contains(left) && !things.named(name)) {
                things.give_name(left, name);
            }
        };
    };
    // No creature ends in a lane.
    const auto leaves_remains = [&](KindId kind) { return things.content()[kind].key("remains") != nullptr; };
    things.on_products(namer_for, {.name = "bodies", .scope = Scope::local, .kinds = leaves_remains});
    setup.alerts([&things, bodies](std::vector<ActiveAlert>& alerts) {
        for (const KindId kind : bodies.kinds()) {
            things.each_cell_of(kind, [&](Cell cell) {
                things.find_at(cell, kind, [&](ThingId body) {
                    if (things.is_open_to_view(things.owner(body))) {
                        alerts.push_back({"dead", cell, body});
                    }
                    return false;
                });
            });
        }
    });
}

} // namespace croft
