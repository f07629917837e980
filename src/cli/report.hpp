// What `croft run` prints and writes when it ends.
#pragma once

#include "commands.hpp"
#include "run_meter.hpp"

#include <croft/scenario/scenario.hpp>
#include <croft/view/scene.hpp>
#include <croft/world/sense.hpp>

#include <ostream>

namespace croft {

struct Report {
    const Scenario& scenario;
    const RunMeter& meter;
    const Violations& violations;
    bool audited = false;
    const Sense* sense = nullptr; ///< null if none watched
};

void print_report(const Report& report, Format format, std::ostream& out);
void write_dump(const World& world, const std::string& path);

/// What `croft join --headless` has seen.
struct ViewReport {
    const Scene& scene;
    std::int64_t bytes_received = 0;
    const Keys& refused;
};

void print_view(const ViewReport& report, Format format, std::ostream& out);
void write_dump(const Scene& scene, const std::string& path);

} // namespace croft
