#include "roster.hpp"

#include <atomic>
#include <filesystem>
#include <future>
#include <thread>

namespace croft {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration tick_length = 50ms;
/// A world that has fallen farther behind than this does not try to catch up. It allows for one large order.
constexpr Clock::duration longest_lag = 1s;
/// The most that it runs without hearing its players, ticks allowing; and the most that it sleeps.
constexpr Clock::duration longest_run = 8ms;
constexpr Clock::duration longest_sleep = 25ms;
/// How often a world that stands still looks to its file.
constexpr Clock::duration idle_checks = 1s;
/// Autosave works in the background, so it takes a few calls to notice that the file has gone.
constexpr int autosaves_after_a_change = 4;

class MemberLink final : public Link {
public:
    MemberLink(std::shared_ptr<Mailbox> mailbox, std::shared_ptr<WakeSignal> wake_signal)
        : mailbox_(std::move(mailbox)), wake_signal_(std::move(wake_signal)) {}
    MemberLink(const MemberLink&) = delete;
    MemberLink& operator=(const MemberLink&) = delete;
    ~MemberLink() override {
        const std::scoped_lock lock(mailbox_->mutex);
        mailbox_->left = true;
        mailbox_->guest.wake = {};
    }

    void send(Request request) override {
        {
            const std::scoped_lock lock(mailbox_->mutex);
            if (request.look) {
                mailbox_->look = std::move(request.look);
            }
            mailbox_->flooded =
                mailbox_->flooded ||
                (mailbox_->guest.remote && mailbox_->orders.size() + request.orders.size() > Host::most_waiting);
            if (!mailbox_->flooded) {
                std::ranges::move(request.orders, std::back_inserter(mailbox_->orders));
            }
        }
        wake_signal_->raise();
    }

    std::vector<Update> receive() override {
        const std::scoped_lock lock(mailbox_->mutex);
        return std::exchange(mailbox_->updates, {});
    }

private:
    std::shared_ptr<Mailbox> mailbox_;
    std::shared_ptr<WakeSignal> wake_signal_;
};

} // namespace

class Host::Running {
public:
    Running(std::unique_ptr<World> given, std::optional<WorldFile> kept_in, std::function<void(const std::string&)> log)
        : world(std::move(given)), file(std::move(kept_in)), roster(*world, file, std::move(log)) {
        roster.before_order = [this](const Command& command) { return prepare_for(command); };
        thread = std::thread([this] { run(); });
    }

    /// Runs it on the host's thread, and waits.
    template <class T>
    Result<T> between_ticks(std::function<Result<T>()> work) {
        std::packaged_task<Result<T>()> task(std::move(work));
        std::future<Result<T>> answer = task.get_future();
        {
            const std::scoped_lock lock(wake_signal->mutex);
            if (!running) {
                return refuse("the world has stopped");
            }
            tasks.emplace_back(std::move(task));
        }
        wake_signal->raise();
        try {
            return answer.get();
        } catch (const std::future_error&) {
            return refuse("the world has stopped");
        }
    }

    Result<> give_file() {
        if (file || !choose_path) {
            return {};
        }
        return WorldFile::create(choose_path(), *world).transform([this](WorldFile made) { file = std::move(made); });
    }

    void follow_with_past() {
        if (past) {
            past->follow(*world);
        }
    }

    std::unique_ptr<World> world;
    std::optional<WorldFile> file;
    Roster roster;
    std::function<std::string()> choose_path;
    std::optional<RecentPast> past;
    std::shared_ptr<WakeSignal> wake_signal = std::make_shared<WakeSignal>();
    /// These four are under the signal's mutex.
    std::vector<std::move_only_function<void()>> tasks;
    std::vector<std::shared_ptr<Mailbox>> newcomers;
    std::shared_ptr<Gate> gate;
    bool stopping = false;
    std::atomic<bool> running = true;
    std::string fault;
    std::thread thread;

private:
    Result<> prepare_for(const Command& command) {
        return give_file().transform([&] {
            if (past) {
                past->note(*world, command);
            }
        });
    }

    void run() {
        try {
            while (take_turn()) {
            }
            roster.hear_the_last_orders();
            roster.clear("");
        } catch (const std::exception& broken) {
            fault = concat("a fault in the program stopped the world: ", printable(broken.what()));
            roster.clear(fault);
        }
        const std::scoped_lock lock(wake_signal->mutex);
        running = false;
        tasks.clear();
    }

    bool take_turn() {
        std::unique_lock lock(wake_signal->mutex);
        wake_signal->changed.wait_until(lock, wake_at_, [&] { return wake_signal->raised; });
        wake_signal->raised = false;
        const auto arrived = std::exchange(newcomers, {});
        auto asked = std::exchange(tasks, {});
        const std::shared_ptr<Gate> latest_gate = gate;
        const bool goes_on = !stopping;
        lock.unlock();
        for (auto& task : asked) {
            task();
        }
        roster.set_gate(latest_gate);
        std::ranges::for_each(arrived, [&](const auto& mailbox) { roster.admit(mailbox); });
        const bool more = roster.listen();
        const Clock::time_point start = Clock::now();
        next_tick_ = roster.speed() > 0
                         ? std::clamp(next_tick_, start - longest_lag, start + tick_length / roster.speed())
                         : start + longest_sleep;
        for (Clock::time_point now = start;
             goes_on && roster.speed() > 0 && now >= next_tick_ && now - start < longest_run; now = Clock::now()) {
            world->step();
            autosave();
            next_tick_ += tick_length / roster.speed();
            follow_with_past();
            if (roster.pause_for_events() || roster.is_awaited()) {
                break;
            }
        }
        if (goes_on && file && roster.speed() == 0 && start - checked_at_ >= idle_checks) {
            checked_at_ = start;
            check_file();
        }
        if (past) {
            roster.set_figure(FigureNames::past, past->first_tick().value_or(-1) + 1);
        }
        roster.tell(Clock::now());
        wake_at_ = more ? start : std::min(next_tick_, start + longest_sleep);
        return goes_on;
    }

    /// Autosaves only if the file has been touched, so that an idle server does not go on taking snapshots.
    void check_file() {
        std::error_code missing;
        const auto written_at = std::filesystem::last_write_time(file->path(), missing);
        if (std::exchange(written_at_, written_at) != written_at || missing) {
            idle_autosaves_ = autosaves_after_a_change;
        }
        if (idle_autosaves_ > 0) {
            --idle_autosaves_;
            autosave();
        }
    }

    void autosave() {
        const auto saved = file ? file->autosave(*world) : Result<>{};
        if (!saved && Clock::now() - warned_at_ > 30s) {
            warned_at_ = Clock::now();
            roster.announce(HostEvents::warning, "The world is not being saved: " + saved.error().cause);
        }
        roster.announce_notes();
    }

    Clock::time_point next_tick_;
    Clock::time_point wake_at_;
    Clock::time_point warned_at_;
    Clock::time_point checked_at_;
    std::filesystem::file_time_type written_at_;
    int idle_autosaves_ = 0;
};

Host::Host(std::unique_ptr<World> world, std::optional<WorldFile> file, std::function<void(const std::string&)> log)
    : running_(std::make_unique<Running>(std::move(world), std::move(file), std::move(log))) {}

Host::~Host() {
    if (running_->thread.joinable()) {
        std::ignore = stop();
    }
}

std::unique_ptr<Link> Host::join(Guest guest) {
    auto mailbox = std::make_shared<Mailbox>();
    mailbox->guest = std::move(guest);
    {
        const std::scoped_lock lock(running_->wake_signal->mutex);
        running_->newcomers.push_back(mailbox);
    }
    running_->wake_signal->raise();
    return std::make_unique<MemberLink>(std::move(mailbox), running_->wake_signal);
}

void Host::set_gate(std::shared_ptr<Gate> gate) {
    const std::scoped_lock lock(running_->wake_signal->mutex);
    running_->gate = std::move(gate);
}

Result<> Host::save_from_first_order(std::function<std::string()> choose_path) {
    return running_->between_ticks<void>([&] {
        running_->choose_path = std::move(choose_path);
        return Result<>{};
    });
}

Result<std::string> Host::give_file() {
    return running_->between_ticks<std::string>([this] {
        return running_->give_file().transform([this] { return running_->file ? running_->file->path() : ""; });
    });
}

Result<> Host::save_copy(const std::string& path) {
    return running_->between_ticks<void>(
        [&] { return WorldFile::create(path, *running_->world).transform([](const WorldFile&) {}); });
}

Result<> Host::keep_past() {
    return running_->between_ticks<void>([this] {
        running_->past.emplace();
        running_->follow_with_past();
        return Result<>{};
    });
}

Result<PastMoment> Host::moment_for(Tick tick, Tick end) {
    return running_->between_ticks<PastMoment>([&]() -> Result<PastMoment> {
        if (auto moment = running_->past ? running_->past->moment_for(tick, end) : std::nullopt) {
            return std::move(*moment);
        }
        return refuse("this world's past is not kept");
    });
}

Result<PastMoment> Host::present() {
    return running_->between_ticks<PastMoment>([this]() -> Result<PastMoment> {
        if (!RecentPast::suits(*running_->world)) {
            return refuse("this world is too large to copy");
        }
        return RecentPast::present(*running_->world);
    });
}

bool Host::is_running() const {
    return running_->running;
}

Result<> Host::stop() {
    if (running_->thread.joinable()) {
        {
            const std::scoped_lock lock(running_->wake_signal->mutex);
            running_->stopping = true;
        }
        running_->wake_signal->raise();
        running_->thread.join();
    }
    // A world that a fault has left half way through a tick is not one to save. Its journal has all that went before.
    if (!running_->fault.empty()) {
        return refuse(running_->fault);
    }
    Result<> saved = running_->file ? running_->file->save(*running_->world) : Result<>{};
    running_->roster.announce_notes();
    return saved;
}

const World& Host::world() const {
    require(!running_->thread.joinable(), "the host must have stopped");
    return *running_->world;
}

std::string Host::path() const {
    require(!running_->thread.joinable(), "the host must have stopped");
    return running_->file ? running_->file->path() : "";
}

} // namespace croft
