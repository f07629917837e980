// The settings of the whole process that the commands need. Only the program has one, and never a library's caller.
#pragma once

#include <functional>
#include <vector>

namespace croft {

/// When it ends, it puts back all that it has changed.
class ProcessSettings {
public:
    /// Fills the place of any standard stream that is closed, so that no file is opened there and then printed into.
    ProcessSettings();
    ProcessSettings(const ProcessSettings&) = delete;
    ProcessSettings& operator=(const ProcessSettings&) = delete;
    ~ProcessSettings();

    /// Makes a closed pipe, or a limit on the size of files, a failed write like a full disk.
    void survive_failed_writes();
    /// The same, and Ctrl-C, SIGTERM and SIGHUP are noted. They end the program only if one of the first two comes
    /// twice.
    void note_interruptions();
    static bool was_interrupted();

private:
    void handle(int signal, void (*handler)(int));

    std::vector<std::function<void()>> undo_;
};

} // namespace croft
