#include "autosaver.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

namespace croft {
namespace {

using namespace std::chrono_literals;

/// The tick is noted after a second, or sooner at speed: after four seconds' worth of play.
constexpr auto note_every = 1s;
constexpr Tick note_ticks = 80;
constexpr auto closest_notes = 100ms;
/// A snapshot is taken once redoing the work since the last would take longer than that took, within these limits.
constexpr auto closest_snapshots = 1s;
constexpr double least_work = 0.25;
constexpr auto farthest_snapshots = 5min;
constexpr Tick farthest_ticks = 1'000'000;

template <class T>
bool is_ready(const std::future<T>& future) {
    return future.valid() && future.wait_for(0s) == std::future_status::ready;
}

/// The copy has the one thread. It lets go of every other file and socket, and never returns to the program.
[[noreturn]] void send_snapshot(const World& world, int pipe) {
    dup2(pipe, STDOUT_FILENO);
    close(STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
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

Result<> Autosaver::after_step(const World& world, Position position) {
    if (is_ready(noting_)) {
        if (auto noted = noting_.get(); !noted) {
            return noted;
        }
    }
    if (is_ready(saving_)) {
        const auto saved = saving_.get();
        if (!saved) {
            return std::unexpected(saved.error());
        }
        snapshot_seconds_ = *saved;
    }
    const Clock::time_point now = Clock::now();
    if (noting_.valid() || now - noted_at_ < (position.tick - noted_tick_ >= note_ticks ? closest_notes : note_every)) {
        return {};
    }
    noted_at_ = now;
    noted_tick_ = position.tick;
    snapshot_tick_ = snapshot_tick_.value_or(position.tick);
    const double work = static_cast<double>(std::clock() - snapshot_work_) / CLOCKS_PER_SEC;
    if ((now - snapshot_at_ >= closest_snapshots && work >= std::max(least_work, snapshot_seconds_)) ||
        now - snapshot_at_ >= farthest_snapshots || position.tick - *snapshot_tick_ >= farthest_ticks) {
        start_snapshot(world, position);
    }
    noting_ = std::async(std::launch::async,
                         [this, tick = position.tick] { return catch_bad_input([&] { database_.note_tick(tick); }); });
    return {};
}

void Autosaver::start_snapshot(const World& world, Position position) {
    if (saving_.valid() && !is_ready(saving_)) {
        return;
    }
    snapshot_at_ = Clock::now();
    snapshot_tick_ = position.tick;
    snapshot_work_ = std::clock();
    std::array ends{-1, -1};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child == 0) {
        send_snapshot(world, ends[1]);
    }
    const int fault = errno;
    close(ends[1]);
    saving_ = std::async(std::launch::async, [this, child, fault, from = ends[0], position, start = snapshot_at_] {
        return catch_bad_input([&] {
            if (child < 0) {
                close(from);
                throw BadInput({"a snapshot could not be started: " + std::generic_category().message(fault)});
            }
            database_.add_snapshot(position, receive_snapshot(child, from));
            return std::chrono::duration<double>(Clock::now() - start).count();
        });
    });
}

void Autosaver::finish() {
    noting_ = {};
    saving_ = {};
}

} // namespace croft
