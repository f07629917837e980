// Joining with no window.
#include "outputs.hpp"
#include "report.hpp"
#include "worlds.hpp"

#include <croft/net/client.hpp>
#include <croft/ui/window.hpp>

#include <chrono>
#include <thread>

namespace croft {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_break = 60s;

struct Planned {
    Tick tick = 0;
    std::string text;
    Error where;
};

std::vector<Planned> read_plan(const std::string& path) {
    std::vector<Planned> plan;
    if (path.empty()) {
        return plan;
    }
    const Value file = or_throw(Value::read(path));
    for (const Value& order : file.at("order").one_or_more()) {
        order.at("do").name();
        plan.push_back({order.number_or("tick", 0, 0, max_ticks), order.as_toml(), order.error("")});
    }
    std::ranges::stable_sort(plan, {}, &Planned::tick);
    return plan;
}

Area area_to_view(const JoinOptions& options, const Welcome& welcome) {
    constexpr int side = 256;
    const Area whole = welcome.size.area();
    if (options.view.empty()) {
        const Cell corner{std::clamp(welcome.home.x - side / 2, 0, std::max(welcome.size.width - side, 0)),
                          std::clamp(welcome.home.y - side / 2, 0, std::max(welcome.size.height - side, 0))};
        return whole.cell_count() <= Look::most_cells ? whole
                                                      : Area{corner, corner + Cell{side - 1, side - 1}}.clipped(whole);
    }
    const auto given = Value::parse(concat("view = [", options.view, "]"), "").and_then([](const Value& file) {
        return catch_bad_input([&] { return file.at("view").area(); });
    });
    if (!given || given->clipped(whole).empty() || given->clipped(whole).cell_count() > Look::most_cells) {
        throw BadInput(
            {concat("--view must be X0,Y0,X1,Y1, with 1 to ", Look::most_cells, " cells of the map, which runs to ",
                    whole.max, "; ", in_quotes(options.view), " is not")});
    }
    return given->clipped(whole);
}

std::unique_ptr<Client> connect(const JoinOptions& options, Console console) {
    const auto key = own_player_key();
    if (!key) {
        console.err << key.error().text() << " (so the server will not remember your faction)\n";
    }
    return Client::join(or_throw(Invite::parse(options.invite)), options.name, key.value_or(""));
}

class HeadlessPlayer {
public:
    HeadlessPlayer(const JoinOptions& options, Console console)
        : options_(options), console_(console), plan_(read_plan(options.orders)), client_(connect(options, console)) {}

    int run() {
        wait_until([&] { return scene_.is_ready(); });
        const Tick joined = scene_.tick();
        look_.area = area_to_view(options_, scene_.welcome());
        for (auto next = plan_.begin(); next != plan_.end();) {
            watch_until(joined + next->tick);
            Request request;
            for (const Tick due = next->tick; next != plan_.end() && next->tick == due; ++next) {
                request.orders.emplace_back(next - plan_.begin() + 1, next->text);
            }
            client_->send(std::move(request));
        }
        client_->send({look_});
        wait_until([&] { return answered_ == plan_.size(); });
        if (scene_.tick() < joined + options_.ticks) {
            watch_until(joined + options_.ticks);
        }
        if (!scene_.is_exact() || scene_.area() != look_.area) {
            // A tick that has passed, and that was not asked for before.
            look_.exact_at = -1;
            client_->send({look_});
            wait_until([&] { return scene_.is_exact() && scene_.area() == look_.area; });
        }
        print_view({scene_, client_->bytes_received(), refused_}, format_of(options_), console_.out);
        if (!options_.dump.empty()) {
            write_dump(scene_, options_.dump);
        }
        return status_;
    }

private:
    void watch_until(Tick tick) {
        if (scene_.tick() < tick) {
            look_.exact_at = tick;
            client_->send({look_});
            wait_until([&] { return scene_.tick() >= tick; });
        }
    }

    /// It takes one update at a time, so as to stop at the very one.
    void wait_until(const std::function<bool()>& done) {
        for (auto well_at = std::chrono::steady_clock::now(); !done();) {
            if (updates_.empty()) {
                std::this_thread::sleep_for(2ms);
                std::ranges::move(client_->receive(), std::back_inserter(updates_));
                const auto now = std::chrono::steady_clock::now();
                if (client_->trouble().empty()) {
                    well_at = now;
                } else if (now - well_at > longest_break) {
                    throw WriteFailure(Error{"the server has not come back in a minute"});
                }
                continue;
            }
            or_write_failure(scene_.apply(std::move(updates_.front())));
            updates_.pop_front();
            if (!scene_.farewell.empty()) {
                throw WriteFailure(Error{scene_.farewell});
            }
            std::ranges::for_each(std::exchange(scene_.receipts, {}),
                                  [this](const Receipt& receipt) { note(receipt); });
        }
    }

    void note(const Receipt& receipt) {
        if (answered_ == plan_.size() || std::cmp_not_equal(receipt.number, answered_ + 1)) {
            return;
        }
        Error error = plan_[answered_++].where;
        error.cause = receipt.refusal;
        if (!receipt.refusal.empty()) {
            console_.err << refused_.emplace_back(error.text()) << " (the order was left undone)\n";
        }
        if (receipt.unsaved) {
            status_ = exit_failure;
        } else if (receipt.malformed && status_ == 0) {
            status_ = exit_bad_input;
        }
    }

    const JoinOptions& options_;
    Console console_;
    std::vector<Planned> plan_;
    std::unique_ptr<Client> client_;
    std::deque<Update> updates_;
    Scene scene_;
    Look look_;
    std::size_t answered_ = 0;
    Keys refused_;
    int status_ = 0;
};

} // namespace

int join_command(const JoinOptions& options, Console console) {
    check_outputs(std::array{options.dump}, std::array{options.orders, options.invite_file});
    protect_saves({&options.dump, 1});
    return HeadlessPlayer(options, console).run();
}

} // namespace croft
