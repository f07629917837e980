// What `croft run` prints and writes when it ends.
#pragma once

#include "timings.hpp"

#include <croft/scenario/scenario.hpp>

#include <ostream>

namespace croft {

struct Report {
    const Scenario& scenario;
    const Timings& timings;
    const Violations& violations;
    bool audited = false;
};

void print_summary(const Report& report, std::ostream& out);
void print_json(const Report& report, std::ostream& out);
void write_dump(const World& world, const std::string& path);

} // namespace croft
