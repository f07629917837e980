#include <croft/world/migrations.hpp>

namespace croft {
namespace {

/// Format 1 had room for 32 works, and 255 spaces of claims. Its things have no owners, and get their kinds'.
void widen_works(NamedState& saved) {
    const auto widen_none = [](std::int64_t index) { return index == 0xff ? 0xffff : index; };
    for (const char* id : {"work.workers.item.job.work.index", "work.workers.item.job.steps.item.claim.space.index"}) {
        saved.derive(id, id, widen_none);
    }
    saved.move("work.workers.item.needless", "work.workers.item.unneeded.item");
    saved.derive("work.workers.item.unneeded.item", "work.workers.item.unneeded.length",
                 [](std::int64_t) { return 1; });
}

/// Format 2 counted who had asked for a route to each place.
void drop_route_demand(NamedState& saved) {
    for (const char* field : {"demand", "demand_revision", "demand_age", "counts.shared"}) {
        saved.drop(std::string("crowd.routes.") + field);
    }
}

/// Format 3 kept a queue of those who awaited a route.
void reshape_format_3(NamedState& saved) {
    saved.drop("crowd.routes.waiting");
    saved.drop("crowd.walkers.item.queued");
}

} // namespace

std::span<const EngineMigration> engine_migrations() {
    static const std::vector<EngineMigration> all{
        {.reshape = widen_works}, {.reshape = drop_route_demand}, {.reshape = reshape_format_3}};
    return all;
}

} // namespace croft
