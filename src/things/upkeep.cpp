#include <croft/things/detail/upkeep.hpp>

namespace croft::detail {
namespace {

/// Finds the nearest cell that passes a test, for many askers. It tests each chunk once, and only when an answer could
/// lie in it, so a flooded valley costs its area and not its area for each thing in it.
class NearestFree {
public:
    NearestFree(Size size, std::function<bool(Cell)> is_free)
        : size_(size), is_free_(std::move(is_free)), free_(size), tested_(size.chunk_count()) {}

    std::optional<Cell> find(Cell from) {
        for (int radius = 1;; radius *= 2) {
            test(Area::of(from).grown(radius).clipped(size_.area()));
            const bool everywhere = radius >= std::max(size_.width, size_.height);
            const auto found = free_.nearest(from, everywhere ? any_distance : Distance{radius} * radius);
            if (found || everywhere) {
                return found;
            }
        }
    }

    void take(Cell cell) { free_.erase(cell); }

private:
    void test(Area area) {
        for (int y = chunk_corner(area.min).y; y <= area.max.y; y += chunk_side) {
            for (int x = chunk_corner(area.min).x; x <= area.max.x; x += chunk_side) {
                if (!tested_[size_.chunk_of({x, y})]) {
                    tested_[size_.chunk_of({x, y})] = true;
                    chunk_area({x, y}).clipped(size_.area()).each([&](Cell cell) {
                        if (is_free_(cell)) {
                            free_.insert(cell);
                        }
                    });
                }
            }
        }
    }

    Size size_;
    std::function<bool(Cell)> is_free_;
    CellSet free_;
    std::vector<bool> tested_;
};

} // namespace

void ThingsUpkeep::clear_blocked(std::span<const Cell> cells) {
    const Map& map = things_.map_;
    const auto is_buried = [&](ThingId thing) {
        return things_.kind(thing).form < Form::fixture && !map.open(things_.cell(thing), things_.way(thing));
    };
    std::vector<ThingId> buried;
    for (const Cell cell : cells) {
        things_.each_in(Area::of(cell), [&](ThingId thing) {
            if (is_buried(thing)) {
                buried.push_back(thing);
            }
        });
    }
    // Items first, as a cell that a creature has moved to is no longer free.
    std::ranges::stable_sort(buried, {}, [&](ThingId thing) { return things_.kind(thing).form; });
    // If no cell is free, any that a thing fits on will do.
    std::map<std::tuple<bool, Form, Way>, NearestFree> finders;
    for (const bool must_be_free : {true, false}) {
        for (const ThingId thing : buried) {
            if (!is_buried(thing)) {
                continue;
            }
            const Form form = things_.kind(thing).form;
            const auto test = [this, must_be_free, kind = things_.kind_id(thing),
                               making = Making{.owner = things_.owner(thing)}](Cell at) {
                return must_be_free ? things_.is_free(kind, at, making) : things_.fits(kind, at, making);
            };
            NearestFree& finder =
                finders.try_emplace({must_be_free, form, things_.way(thing)}, map.size(), test).first->second;
            const auto to = finder.find(things_.cell(thing));
            if (!to) {
                continue;
            }
            things_.relocate(thing, *to);
            for (auto& [key, each] : finders) {
                if (form == Form::creature && std::get<Form>(key) == Form::creature) {
                    each.take(*to);
                }
            }
        }
    }
}

void ThingsUpkeep::follow_crowd(Threads& threads) {
    constexpr std::size_t slice = 2048;
    const auto steps = things_.crowd_.moved();
    moves_.resize(std::max(moves_.size(), steps.size()));
    const auto fill = [&](std::size_t part, int) {
        for (std::size_t i = part * slice; i < std::min((part + 1) * slice, steps.size()); ++i) {
            moves_[i] = {things_.from_walker(steps[i].who).index, steps[i].to};
        }
    };
    if (!steps.empty()) {
        threads.for_each((steps.size() + slice - 1) / slice, 1, std::ref(fill));
        things_.index_.move_all(std::span(moves_).first(steps.size()), threads);
    }
}

void ThingsUpkeep::prefetch(const Things& things, std::span<const Index::Key> keys) {
    for (const Index::Key key : keys) {
        things.prefetch(key);
        things.wounds_.prefetch(key);
    }
    for (const Index::Key key : keys) {
        if (things.index_.contains(key)) {
            things.index_.prefetch_cell(key);
            things.map_.prefetch(things.index_.cell_of(key));
        }
        if (const KindId kind = things.records_[key].kind; kind && things.content_[kind].form == Form::creature) {
            things.crowd_.prefetch(things.walker(things.from_key(key)));
        }
    }
}

} // namespace croft::detail
