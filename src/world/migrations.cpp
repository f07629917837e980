#include <croft/world/migrations.hpp>

namespace croft {

std::span<const EngineMigration> engine_migrations() {
    static const std::vector<EngineMigration> all;
    return all;
}

} // namespace croft
