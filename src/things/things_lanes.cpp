// Changing things in lanes: what is kept back for each lane, and how it is taken in.
#include <croft/things/things.hpp>

namespace croft {

void Things::require_in_reach(Area area) {
    require(Lanes::reaches(area.min) && Lanes::reaches(area.max), "local code changes only what is near its cell");
}

void Things::require_in_reach(ThingId thing) const {
    if (Lanes::is_in_lane()) {
        require_in_reach(any_large() ? area(thing) : Area::of(cell(thing)));
    }
}

void Things::require_serial_for(const Kind& kind) {
    require(kind.form != Form::creature || !Lanes::is_in_lane(),
            "local code does not make, move or end a creature, or change its side");
}

void Things::count_units(KindId kind, FactionId owner, int by) {
    const std::size_t place = place_of(kind, owner);
    if (!Lanes::is_in_lane()) {
        units_[place] += by;
        return;
    }
    using UnitChange = detail::LaneBuffer::UnitChange;
    const auto matches = [&](const UnitChange& line) { return line.place == place; };
    buffers_.here().units.line(place, matches, [&] { return UnitChange{.place = place}; }).by += by;
}

Cause Things::book_units(KindId kind, Cause cause, Ledger::Line units) {
    if (!Lanes::is_in_lane()) {
        return ledger_.book(kind, cause, units);
    }
    using Booking = detail::LaneBuffer::Booking;
    detail::LaneBuffer& buffer = buffers_.here();
    const auto matches = [&](const Booking& line) { return line.kind == kind && line.cause == cause; };
    const auto make = [&] {
        const Ledger::Page& page = ledger_.page(kind);
        const auto known = page.find(cause);
        return Booking{kind, known != page.end() ? known->first : *buffer.new_causes.emplace(cause).first, {}};
    };
    Booking& booking = buffer.bookings.line(kind.index * std::size_t{7} + cause.size(), matches, make);
    booking.units += units;
    return booking.cause;
}

void Things::tell_observer(ThingId thing, Urgency urgency) const {
    if (kind(thing).form == Form::creature) {
        return;
    }
    area(thing).each([&](Cell cell) {
        if (Lanes::is_in_lane()) {
            buffers_.here().notices.push_back({cell, urgency == Urgency::whenever});
        } else {
            observer_(cell, urgency == Urgency::whenever);
        }
    });
}

Barrier Things::barrier_at(Cell cell) const {
    if (const std::optional<Barrier> coming = coming_barriers_[cell]) {
        return *coming;
    }
    return map_.cover(cell).barrier;
}

bool Things::is_open(Cell cell, Way way) const {
    if (Lanes::is_in_lane() && coming_barriers_[cell]) {
        return map_.would_be_open(map_.terrain(cell), cover_for(cell), way);
    }
    return map_.open(cell, way);
}

void Things::set_cover(Cell cell, Cover cover) {
    if (!Lanes::is_in_lane()) {
        map_.set_cover(cell, cover);
        return;
    }
    buffers_.here().covers.emplace_back(cell, cover);
    if (cover.barrier != Barrier::none || barrier_at(cell) != Barrier::none) {
        coming_barriers_.edit(cell) = cover.barrier;
    }
}

void Things::open_lanes(std::span<const std::uint32_t> loads) {
    busy_lanes_.clear();
    // In the order in which they run, since an odd lane may change what an even one has.
    for (const std::uint32_t first : {0, 1}) {
        for (std::uint32_t lane = first; lane < loads.size(); lane += 2) {
            if (loads[lane] > 0) {
                busy_lanes_.push_back(lane);
                buffers_[lane].acting = acting_;
            }
        }
    }
    unused_.open_lanes(loads, records_.size());
}

void Things::close_lanes(Threads& threads) {
    records_.grow_to(unused_.close_lanes());
    renumber_new_variants();
    index_.close_lanes(threads);
    std::size_t changes = changes_.size();
    for (const std::uint32_t lane : busy_lanes_) {
        detail::LaneBuffer& buffer = buffers_[lane];
        buffer.first_change = std::exchange(changes, changes + buffer.changes.size());
        take_in(buffer);
    }
    if (changes == changes_.size()) {
        return;
    }
    changes_.resize(changes);
    threads.for_each(busy_lanes_.size(), 8, [&](std::size_t i, int) {
        detail::LaneBuffer& buffer = buffers_[busy_lanes_[i]];
        std::ranges::copy(buffer.changes, changes_.data() + buffer.first_change);
        buffer.changes.clear();
    });
}

/// All but its changes.
void Things::take_in(detail::LaneBuffer& buffer) {
    buffer.bookings.take([&](const auto& line) { ledger_.book(line.kind, line.cause, line.units); });
    buffer.units.take([&](const auto& line) { units_[line.place] += line.by; });
    for (const auto& [cell, cover] : buffer.covers) {
        map_.set_cover(cell, cover);
        if (coming_barriers_[cell]) {
            coming_barriers_.edit(cell).reset();
        }
    }
    buffer.covers.clear();
    for (const auto& [cell, can_wait] : buffer.notices) {
        observer_(cell, can_wait);
    }
    buffer.notices.clear();
}

void Things::renumber_new_variants() {
    const std::size_t known = variants_.size();
    const std::vector<detail::Variants::Number> numbers = variants_.close_lanes();
    if (numbers.empty()) {
        return;
    }
    std::set<ThingId> renumbered;
    buffers_.each([&](const detail::LaneBuffer& buffer) {
        for (const Change& change : buffer.changes) {
            if (alive(change.thing) && record(change.thing).variant > known && renumbered.insert(change.thing).second) {
                detail::Variants::Number& number = records_[change.thing.index].variant;
                number = numbers[number - known - 1];
            }
        }
    });
}

} // namespace croft
