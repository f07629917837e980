// A player with no window.
#pragma once

#include <croft/view/scene.hpp>

#include <support/process.hpp>

namespace croft {

class FrontEnd {
public:
    explicit FrontEnd(std::unique_ptr<Link> given) : link(std::move(given)) {}

    bool until(const std::function<bool()>& holds) {
        return eventually([&] {
            for (Update& update : link->receive()) {
                first_tick = first_tick.value_or(update.tick);
                or_throw(scene.apply(std::move(update)));
            }
            return holds();
        });
    }
    void send(const std::string& keys) { link->send({.orders = {{++orders_, concat("{ ", keys, " }")}}}); }
    /// Of the last order sent: its refusal, which is empty if it was carried out.
    std::string answer() {
        const auto receipt = [&] { return std::ranges::find(scene.receipts, orders_, &Receipt::number); };
        return until([&] { return receipt() != scene.receipts.end(); }) ? receipt()->refusal : "no answer";
    }
    std::string order(const std::string& keys) {
        send(keys);
        return answer();
    }

    std::unique_ptr<Link> link;
    Scene scene;
    std::optional<Tick> first_tick;

private:
    std::int64_t orders_ = 0;
};

} // namespace croft
