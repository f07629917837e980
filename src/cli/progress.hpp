// Shows how far a long job has got: as a bar on a terminal, and otherwise as a line now and then.
#pragma once

#include <chrono>
#include <cstdint>
#include <ostream>
#include <string>

namespace croft {

class Progress {
public:
    /// If `quiet`, it writes to a terminal only.
    Progress(std::ostream& err, std::string unit, std::int64_t total, bool quiet);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(std::int64_t done);

private:
    using Clock = std::chrono::steady_clock;

    std::ostream& err_;
    std::string unit_;
    std::int64_t total_;
    bool terminal_;
    bool quiet_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_ = start_;
};

} // namespace croft
