#include <croft/world/chronicle.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr std::size_t lines_compared = 16;
constexpr std::size_t longest_line = 400;

/// Events with no place, such as goals, are each news of their own.
bool is_part_of(const Event& event, const Event& first) {
    return event.kind == first.kind && event.faction == first.faction && event.cell && first.cell &&
           event.tick - first.tick <= Chronicle::merged_ticks &&
           steps_between(*event.cell, *first.cell) <= Chronicle::merged_cells;
}

} // namespace

void Chronicle::note(Event event) {
    for (Line& line : lines_ | std::views::reverse | std::views::take(lines_compared)) {
        if (is_part_of(event, line.first)) {
            ++line.count;
            return;
        }
    }
    if (lines_.size() >= most_lines) {
        lines_.pop_front();
    }
    event.text.resize(std::min(event.text.size(), longest_line));
    lines_.push_back({std::move(event)});
}

void Chronicle::sample(const Things& things, Tick now) {
    if (sample_ticks_.size() >= most_samples) {
        drop_every_other_sample();
    }
    sample_ticks_.push_back(now);
    next_sample_ = now + sample_every_;
    const Content& content = things.content();
    std::vector<FactionId> owners{FactionId{}};
    for (std::size_t faction = 0; faction < content.factions().size(); ++faction) {
        owners.push_back(FactionId::at(faction));
    }
    for (KindId kind{0}; kind.index < content.kinds().size(); ++kind.index) {
        const Form form = content[kind].form;
        if ((form != Form::item && form != Form::creature) || things.ledger().balance(kind) == 0) {
            continue;
        }
        for (const FactionId owner : owners) {
            if (const std::int64_t units = things.units(kind, owner); units != 0) {
                std::vector<std::int64_t>& series = counts_[{owner, kind}];
                series.resize(sample_ticks_.size());
                series.back() = units;
            }
        }
    }
    for (auto& [key, series] : counts_) {
        series.resize(sample_ticks_.size());
    }
}

void Chronicle::drop_every_other_sample() {
    const auto thin = [](std::vector<std::int64_t>& series) {
        series = std::vector(std::from_range, series | std::views::stride(2));
    };
    thin(sample_ticks_);
    for (auto& [key, series] : counts_) {
        thin(series);
    }
    sample_every_ = std::min<Tick>(2 * sample_every_, max_ticks);
}

void Chronicle::fields(Visitor& visit) {
    visit("lines", lines_);
    visit("sample_ticks", sample_ticks_);
    visit("counts", counts_);
    visit("next_sample", next_sample_);
    visit("sample_every", sample_every_);
    if (!visit.loading()) {
        return;
    }
    require(sample_every_ > 0 && sample_every_ <= max_ticks, "the chronicle takes no samples");
    for (const auto& [key, series] : counts_) {
        require(key.second && series.size() == sample_ticks_.size(), "the chronicle's samples do not agree");
    }
}

} // namespace croft
