// What a front end knows of a world: the sum of the updates that it has had. It trusts none of them, and
// makes every text in them printable.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

struct SeenCreature {
    ThingId id{};
    KindId kind{};
    Cell cell{};
    std::string name{};
    FactionId owner{};
    Doing doing{};
    std::vector<SeenThing> load{};
    /// Where it is drawn, on its way to its cell. It is the front end's to move.
    float x = 0;
    float y = 0;
    bool faces_left = false;
};

struct Overview {
    int stride = 1;
    Size size{};
    std::vector<std::uint16_t> pixels{}; ///< as in a `Patch`, or `unknown`
    /// The rows that have changed, which whoever draws it takes.
    std::vector<bool> fresh_rows{};

    static constexpr std::uint16_t unknown = 0xffff;
};

class Scene {
public:
    static constexpr std::size_t kept_events = 200;

    /// An update that makes no sense is refused, and the scene is then of no use until the next welcome.
    Result<> apply(Update update);

    /// Nothing below may be asked until it is.
    bool is_ready() const { return content_ != nullptr; }
    const Content& content() const { return *content_; }
    const Presentation& presentation() const { return content_->presentation(); }
    const Welcome& welcome() const { return welcome_; }
    /// Counts the welcomes.
    int generation() const { return generation_; }
    Tick tick() const { return tick_; }
    bool is_exact() const { return exact_; }

    Area area() const { return area_; }
    /// Null if it is out of view, or has yet to come.
    const SeenCell* at(Cell cell) const {
        const SeenCell* seen = area_.contains(cell) ? &cells_[place(cell)] : nullptr;
        return seen != nullptr && seen->terrain ? seen : nullptr;
    }
    /// Those that came with the cell, which may be out of view.
    std::span<const SeenThing> things_at(Cell cell) const {
        return at(cell) != nullptr ? std::span(at(cell)->things) : std::span<const SeenThing>{};
    }
    /// Calls `use(thing, cell)` once for each that is on any cell of the area, with the cell that it came with.
    void each_over(Area area, auto&& use) const {
        Area{area.min - Cell{longest_side_ - 1, longest_side_ - 1}, area.max}.clipped(area_).each([&](Cell cell) {
            for (const SeenThing& thing : things_at(cell)) {
                if (thing.footprint ? !thing.footprint->area.clipped(area).empty() : area.contains(cell)) {
                    use(thing, cell);
                }
            }
        });
    }
    std::span<SeenCreature> creatures() { return creatures_; }
    std::span<const SeenCreature> creatures() const { return creatures_; }
    const SeenCreature* creature(ThingId id) const;
    SeenCreature* creature(ThingId id) { return const_cast<SeenCreature*>(std::as_const(*this).creature(id)); }
    /// Whether one of this kind and owner works for the viewer's faction.
    bool is_own_worker(KindId kind, FactionId owner) const {
        return content()[kind].works && owner == welcome_.faction;
    }

    /// At the scene's tick.
    double value(const Gauge& gauge) const;
    double value_or(const SeenThing& thing, std::string_view gauge, double absent) const {
        return thing.gauge(gauge) != nullptr ? value(*thing.gauge(gauge)) : absent;
    }
    /// At its clock's present rate; none if it has no timer, or that stands still.
    std::optional<Tick> ticks_left(const Gauge& gauge) const;

    bool is_locked(const std::string& verb, const std::string& choice) const {
        return std::ranges::contains(locks, std::pair(verb, choice));
    }
    std::int64_t figure(const std::string& name) const { return figures.contains(name) ? figures.at(name) : 0; }
    std::string text(const std::string& name) const { return texts.contains(name) ? texts.at(name) : ""; }
    std::int64_t level(const std::string& name) const { return figure(FigureNames::level + name); }
    std::string condition(const std::string& name) const { return text(FigureNames::condition + name); }

    // These are as in an `Update`.
    std::map<std::string, std::int64_t> figures;
    std::map<std::string, std::string> texts;
    std::deque<Event> events;
    std::int64_t event_count = 0;
    std::vector<Receipt> receipts; ///< for the front end to take
    Overview overview;
    std::vector<std::pair<Cell, FactionId>> dots;
    Inspection inspection;
    Keys overlay_names;
    Sketch overlay;
    Preview preview;
    std::vector<Person> people;
    std::vector<SeenAlert> alerts;
    std::vector<Person> bar;
    std::vector<PeopleGroup> groups;
    Cell home;
    SeenChronicle chronicle;
    SeenChoices choices;
    SeenChain chain;
    PlaceSettings settings;
    std::vector<PageRow> page;
    std::vector<PageRow> questions;
    std::vector<std::pair<std::string, std::string>> locks;
    std::vector<Player> players;
    std::vector<std::pair<std::string, int>> timings;
    std::string farewell;

private:
    std::size_t place(Cell cell) const {
        return static_cast<std::size_t>(cell.y - area_.min.y) * area_.width() + cell.x - area_.min.x;
    }
    Timer::Reading reading(const Timer::Stamp& stamp) const;
    void take(Welcome welcome);
    void take(Area area);
    void take(CreatureNews news);
    void take(const Patch& patch);
    void take_panels(Update& update);
    void take_advice(Update& update);
    void check_kind_if_any(KindId kind) const;
    void check(const std::optional<std::vector<Person>>& some) const;
    void check(const std::vector<SeenThing>& things) const;
    void check(const std::optional<std::vector<PageRow>>& rows) const;
    void check(FactionId faction) const;

    std::shared_ptr<const Content> content_;
    Welcome welcome_;
    int longest_side_ = 1; ///< of any kind
    int generation_ = 0;
    Tick tick_ = 0;
    bool exact_ = false;
    std::vector<std::pair<Tick, Timer::Reading>> clocks_;
    Area area_{{0, 0}, {-1, -1}};
    std::vector<SeenCell> cells_;
    std::vector<SeenCreature> creatures_;
};

} // namespace croft
