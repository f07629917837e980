// On Linux a snapshot is taken by a forked copy of the process. The system then copies only those pages of memory that
// the world changes meanwhile, whichever rule owns them, and the world waits for nothing but the fork. Elsewhere it
// waits for the snapshot.
#include "autosaver.hpp"

#ifdef __linux__
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace croft {

#ifdef __linux__
namespace {

/// The copy has the one thread. It lets go of every other file and socket, and never returns to the program.
[[noreturn]] void send_snapshot(const World& world, int pipe) {
    dup2(pipe, STDOUT_FILENO);
    close(STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    // The world comes first, where there is no core to spare.
    std::ignore = nice(10);
    const auto send = [](std::span<const std::byte> rest) {
        while (!rest.empty()) {
            const ssize_t sent = write(STDOUT_FILENO, rest.data(), rest.size());
            if (sent < 0 && errno != EINTR) {
                _exit(1);
            }
            rest = rest.subspan(std::max<ssize_t>(sent, 0));
        }
    };
    try {
        const Snapshot snapshot = Snapshot::of(world);
        const std::array<std::uint64_t, 2> header{snapshot.hash, snapshot.packed.size()};
        send(std::as_bytes(std::span(header)));
        send(snapshot.packed);
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

Snapshot receive_snapshot(pid_t child, int pipe) {
    const auto receive = [pipe](std::span<std::byte> rest) {
        ssize_t got = 1;
        while (!rest.empty() && ((got = read(pipe, rest.data(), rest.size())) > 0 || (got < 0 && errno == EINTR))) {
            rest = rest.subspan(std::max<ssize_t>(got, 0));
        }
        return rest.empty();
    };
    std::array<std::uint64_t, 2> header{};
    bool whole = receive(std::as_writable_bytes(std::span(header)));
    Snapshot snapshot{header[0], Bytes(whole ? header[1] : 0)};
    whole = whole && receive(snapshot.packed);
    close(pipe);
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    if (!whole) {
        throw BadInput({"the process that takes snapshots was ended, perhaps for want of memory"});
    }
    return snapshot;
}

} // namespace

std::function<Snapshot()> begin_snapshot(const World& world) {
    std::array ends{-1, -1};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child == 0) {
        send_snapshot(world, ends[1]);
    }
    const int fault = errno;
    close(ends[1]);
    return [child, fault, from = ends[0]] {
        if (child < 0) {
            close(from);
            throw BadInput({"a snapshot could not be started: " + std::generic_category().message(fault)});
        }
        return receive_snapshot(child, from);
    };
}
#else
std::function<Snapshot()> begin_snapshot(const World& world) {
    return [taken = catch_bad_input([&] { return Snapshot::of(world); })] { return or_throw(taken); };
}
#endif

} // namespace croft
