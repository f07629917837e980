#include "progress.hpp"

#include <croft/core/system.hpp>

#include <format>
#include <iostream>

namespace croft {

Progress::Progress(std::ostream& err, std::string unit, std::int64_t total, bool quiet)
    : err_(err), unit_(std::move(unit)), total_(total), terminal_(&err == &std::cerr && errors_go_to_a_terminal()),
      quiet_(quiet) {}

Progress::~Progress() {
    if (terminal_ && shown_ != start_) {
        err_ << "\r\x1b[K" << std::flush;
    }
}

void Progress::show(std::int64_t done) {
    constexpr int width = 30;
    const Clock::time_point now = Clock::now();
    // In a log, the lines come ever farther apart.
    const auto pause = terminal_ ? std::chrono::milliseconds(100) : std::chrono::seconds(1) + (shown_ - start_) / 4;
    if (now - shown_ < pause || (quiet_ && !terminal_)) {
        return;
    }
    shown_ = now;
    const std::string bar(done * width / total_, '#');
    const std::chrono::duration<double> spent = now - start_;
    err_ << std::format("{}[{:.<{}}] {:3}%  {} {} of {}, {:.0f} s{}", terminal_ ? "\r" : "", bar, width,
                        done * 100 / total_, unit_, done, total_, spent.count(), terminal_ ? "\x1b[K" : "\n")
         << std::flush;
}

} // namespace croft
