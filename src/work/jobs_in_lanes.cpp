// Changing many claims at once, and taking in what the lanes have done.
#include "jobs.hpp"

#include <atomic>
#include <ranges>

namespace croft::detail {

/// Calls `change` once for each share of the claims' shards. Every key is in one share, whatever their number, so that
/// does not affect the result.
void Jobs::share_claims(std::size_t amount, Threads& threads, const std::function<void(Share)>& change) {
    if (constexpr std::size_t worth_sharing = 64; amount < worth_sharing) {
        change({});
        return;
    }
    const auto shares = std::bit_ceil(std::clamp<std::size_t>(threads.count(), 2, Claims::shard_count));
    threads.for_each(shares, 1, [&](std::size_t index, int) { change({index, shares}); });
}

void Jobs::take_claims(std::span<Bid> bids, Threads& threads) {
    std::array<std::vector<std::pair<const Bid*, const Claim*>>, Claims::shard_count> taken;
    share_claims(bids.size(), threads, [&](Share share) {
        std::vector<std::pair<Bid*, const Claim*>> asked;
        for (Bid& bid : bids) {
            for (const Step& step : bid.steps) {
                if (step.claim.space && share.has(step.claim)) {
                    asked.emplace_back(&bid, &step.claim);
                }
            }
        }
        std::vector<std::pair<const Bid*, const Claim*>> granted;
        granted.reserve(asked.size());
        for (std::size_t i = 0; i < asked.size(); ++i) {
            if (constexpr std::size_t ahead = 6; i + ahead < asked.size()) {
                claims_.prefetch(asked[i + ahead].second->key);
            }
            if (const auto [bid, claim] = asked[i]; claims_.is_available(*claim)) {
                claims_.add(bid->pawn, *claim);
                granted.emplace_back(bid, claim);
            } else {
                std::atomic_ref(bid->has_lost).store(true, std::memory_order_relaxed);
            }
        }
        taken[share.index] = std::move(granted);
    });
    share_claims(bids.size(), threads, [&](Share share) {
        for (const auto& [bid, claim] : taken[share.index]) {
            if (bid->has_lost) {
                claims_.release(bid->pawn, *claim);
            }
        }
    });
}

void Jobs::close_lanes(Threads& threads) {
    std::size_t releases = 0;
    buffers_.each([&](const Buffer& buffer) { releases += buffer.releases.size(); });
    share_claims(releases, threads, [this](Share share) {
        const auto is_own = [&](const Release& each) { return share.has(each.claim); };
        buffers_.each([&](const Buffer& buffer) {
            for (const Release& each : buffer.releases | std::views::filter(is_own)) {
                claims_.prefetch(each.claim.key);
            }
            for (const Release& each : buffer.releases | std::views::filter(is_own)) {
                claims_.release(each.pawn, each.claim);
            }
        });
    });
    buffers_.each([this](Buffer& buffer) {
        for (const Census::Entry& entry : buffer.entries) {
            census_.count(entry, registry_.works.size());
        }
        for (const Claimed claimed : buffer.claimed) {
            touch_where_it_is(claimed);
        }
        for (const std::uint8_t wait : buffer.waits) {
            ++waits_to_set_off[wait];
        }
        started_ += std::ssize(buffer.waits);
        counts.done += static_cast<std::int64_t>(std::exchange(buffer.done, 0));
        work_done_in_tick_ += std::exchange(buffer.work_done, 0);
        buffer.releases.clear();
        buffer.entries.clear();
        buffer.claimed.clear();
        buffer.waits.clear();
    });
    workers_.take_in_lanes();
}

} // namespace croft::detail
