#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace croft {

/// Another program, whose output and errors go to one file. It is killed if it outlives this.
class Process {
public:
    /// `settings` are NAME=VALUE, added to the environment.
    Process(std::vector<std::string> command, std::string log, const std::vector<std::string>& settings = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    /// Gives its exit status, or 128 plus the signal that ended it.
    int wait();
    std::string output() const;

private:
    std::string log_;
    pid_t id_ = 0;
};

/// Whether it comes true within half a minute.
bool eventually(const std::function<bool()>& holds);
std::string bytes_of(const std::string& path);

} // namespace croft
