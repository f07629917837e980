// A visit, recorded so that it can be played to another visitor later, on any thread.
//
// Small state is copied onto the tape at once. Large containers leave a closure instead (see `Visitor::defer`), which
// gives their contents as they were. Either way, what was visited may change or be destroyed in the meantime.
#pragma once

#include <croft/core/visitor.hpp>

namespace croft::detail {

class Tape {
public:
    explicit Tape(const Visit& visit);
    Tape(Tape&&) noexcept = default;
    Tape& operator=(Tape&&) noexcept = default;
    ~Tape() = default;

    /// Makes the calls that the visit would have made to a visitor that is not loading. It uses the tape up.
    void play(Visitor& visitor) &&;

private:
    class Recorder;

    std::vector<std::string> names_;
    std::vector<Bytes> reels_;
    std::vector<Visit> deferred_;
};

/// As `hash_state`, and `also` sees the same visit. `now_and_then` is called after about each millisecond of work.
std::uint64_t hash_and_pass_on(const Visit& visit, Visitor& also, const std::function<void()>& now_and_then);

} // namespace croft::detail
