// Some kinds, with a quick answer to whether any of them is on the map.
#pragma once

#include <croft/things/clocks.hpp>

namespace croft {

class KindSet {
public:
    /// Those that pass a test.
    KindSet(const Things& things, const std::function<bool(const Kind&)>& test) : things_(things) {
        for (const Kind& kind : things.content().kinds()) {
            if (test(kind)) {
                kinds_.push_back(KindId::at(has_.size()));
                sorts_.push_back(kinds_.back().index);
                may_have_creatures_ = may_have_creatures_ || kind.form == Form::creature;
            }
            has_.push_back(test(kind));
        }
    }

    /// Those that have this key, other than as `false`.
    KindSet(const Things& things, std::string_view key)
        : KindSet(things, [key](const Kind& kind) { return kind.key(key) != nullptr; }) {}

    static KindSet workers(const Things& things) {
        return {things, [](const Kind& kind) { return kind.works; }};
    }

    /// Those that a value names, if there is one. It throws BadInput.
    static KindSet named(const Things& things, const Value* names) {
        std::vector<const Kind*> listed;
        if (names != nullptr) {
            for (const Value& name : names->one_or_more()) {
                listed.push_back(&things.content()[things.content().kind_of(name)]);
            }
        }
        return {things, [&](const Kind& kind) { return std::ranges::contains(listed, &kind); }};
    }
    /// Those that have this key as `true`. It throws BadInput if it is anything but that or `false`.
    static KindSet flagged(const Things& things, std::string_view key) {
        things.content().read_each<bool>(key, [](const Value& value, const Kind&) { return value.boolean(); });
        return {things, key};
    }

    /// Those of these that pass a test.
    KindSet those(auto&& test) const {
        KindSet some = *this;
        some.kinds_.clear();
        some.sorts_.clear();
        for (const KindId kind : kinds_) {
            some.has_[kind.index] = test(kind);
            if (some.has_[kind.index]) {
                some.kinds_.push_back(kind);
                some.sorts_.push_back(kind.index);
            }
        }
        return some;
    }

    std::span<const KindId> kinds() const { return kinds_; }
    bool contains(KindId kind) const { return has_[kind.index]; }
    /// False for no thing.
    bool contains(ThingId thing) const { return thing && contains(things_.kind_id(thing)); }
    /// Not counting what is held.
    bool any_on_map() const {
        return std::ranges::any_of(kinds_, [&](KindId kind) { return things_.any_on_map(kind); });
    }

    /// For a timer that these kinds have, and no others.
    std::vector<Duration> durations(Duration duration) const {
        std::vector<Duration> all;
        for (const bool has : has_) {
            all.push_back(has ? duration : Duration{});
        }
        return all;
    }
    /// Units, wherever they are.
    std::int64_t units() const {
        std::int64_t total = 0;
        for (const KindId kind : kinds_) {
            total += things_.ledger().balance(kind);
        }
        return total;
    }

    /// Those of them that have this owner.
    std::int64_t units(FactionId owner) const {
        std::int64_t total = 0;
        for (const KindId kind : kinds_) {
            total += things_.units(kind, owner);
        }
        return total;
    }

    /// The nearest on the map, as the crow flies, that is `wanted`; or none.
    ThingId nearest(Cell from, int radius, auto&& wanted) const {
        return nearest(from, radius, wanted, [](Cell) { return true; });
    }
    /// `at_cell` is asked about a cell before any of its things, so a pile that fails costs no more than one.
    ThingId nearest(Cell from, int radius, auto&& wanted, auto&& at_cell) const {
        return things_.from_key(things_.index().nearest_where(
            sorts_, from, radius, [&](Index::Key key) { return wanted(things_.from_key(key)); }, at_cell));
    }
    /// Up to `k`, nearest first.
    std::vector<ThingId> nearest_few(Cell from, int radius, std::size_t k,
                                     const std::function<bool(ThingId)>& wanted = {},
                                     const std::function<bool(Cell)>& at_cell = {}) const {
        std::vector<ThingId> found;
        const auto filter = [&](Index::Key key) { return !wanted || wanted(things_.from_key(key)); };
        for (const Index::Key key : things_.index().nearest(sorts_, from, k, radius, filter, at_cell)) {
            found.push_back(things_.from_key(key));
        }
        return found;
    }
    /// The first on a cell that is `wanted`; or none.
    ThingId at(Cell cell, auto&& wanted) const {
        ThingId found;
        const auto look = [&](KindId kind) {
            if (!found && contains(kind)) {
                found = things_.find_at(cell, kind, wanted);
            }
        };
        if (may_have_creatures_) {
            things_.each_kind_at(cell, look);
        } else {
            things_.each_kind_but_creatures_at(cell, look);
        }
        return found;
    }
    ThingId at(Cell cell) const {
        return at(cell, [](ThingId) { return true; });
    }

private:
    const Things& things_;
    std::vector<Index::Sort> sorts_;
    std::vector<KindId> kinds_;
    std::vector<bool> has_;
    bool may_have_creatures_ = false;
};

} // namespace croft
