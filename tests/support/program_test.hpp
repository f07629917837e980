#pragma once

#include "colony.hpp"
#include "process.hpp"

#include <gtest/gtest.h>

namespace croft {

/// For tests that run the `croft` program in a process of its own.
class ProgramTest : public testing::Test {
protected:
    /// Gives the command's exit status, and leaves its output in `said`.
    int run_command(std::vector<std::string> command) {
        Process process(std::move(command), scratch.path("log"));
        const int status = process.wait();
        said = process.output();
        return status;
    }
    int croft(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), CROFT_PROGRAM);
        return run_command(std::move(arguments));
    }

    Scratch scratch;
    std::string said;
};

} // namespace croft
