#include "process.hpp"

#include <atomic>
#include <csignal>
#include <ranges>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace croft {
namespace {

// A signal's handler can reach nothing else.
std::atomic<bool> interrupted;

void note_interruption(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

ProcessSettings::~ProcessSettings() {
    for (const auto& undo : undo_ | std::views::reverse) {
        undo();
    }
    interrupted = false;
}

bool ProcessSettings::was_interrupted() {
    return interrupted;
}

#ifdef _WIN32

ProcessSettings::ProcessSettings() = default;

void ProcessSettings::handle(int signal, void (*handler)(int)) {
    undo_.emplace_back([signal, before = std::signal(signal, handler)] { std::signal(signal, before); });
}

void ProcessSettings::survive_failed_writes() {}

void ProcessSettings::note_interruptions() {
    handle(SIGINT, note_interruption);
    handle(SIGTERM, note_interruption);
}

#else

ProcessSettings::ProcessSettings() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // A new file takes the lowest free number, which is this one.
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) == stream) {
            undo_.emplace_back([stream] { close(stream); });
        }
    }
}

void ProcessSettings::handle(int signal, void (*handler)(int)) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    undo_.emplace_back([signal, before] { sigaction(signal, &before, nullptr); });
    std::signal(signal, handler);
}

void ProcessSettings::survive_failed_writes() {
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

void ProcessSettings::note_interruptions() {
    survive_failed_writes();
    handle(SIGINT, note_interruption);
    handle(SIGTERM, note_interruption);
    // Under nohup it is ignored, and stays so.
    struct sigaction on_hangup{};
    sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) {
        // A terminal that closes sends it twice, once through the shell, so the second must not end the program.
        handle(SIGHUP, [](int) { interrupted = true; });
    }
}

#endif

} // namespace croft
