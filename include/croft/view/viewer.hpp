// The world's end of a front end's line: it remembers what that has been sent, and makes its next update.
//
// The cost follows what is in view and what changes there, and not the size of the world. A front end that is slow to
// take its updates is simply asked for fewer: changes gather in a flag for each cell. Looking changes no state.
// A viewer looks for one faction, and sends nothing that is hidden from it.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

class ColonyWatch;
class FactionView;
class Viewer;

/// What the viewers of one world share. The world can have one at a time, and it must outlive them.
class ViewSource {
public:
    explicit ViewSource(World& world);
    ViewSource(const ViewSource&) = delete;
    ViewSource& operator=(const ViewSource&) = delete;
    ~ViewSource();

    /// Has the totals and conditions worked out afresh, when a viewer next needs them.
    void review();
    /// The owner's own, which go to every viewer.
    std::map<std::string, std::int64_t> figures;

private:
    friend class Viewer;

    struct Totals {
        bool stale = true;
        std::map<std::string, std::int64_t> figures;
        std::map<std::string, std::string> texts;
        std::shared_ptr<ColonyWatch> watch; ///< once a viewer has asked for it
        bool is_watch_stale = true;
    };

    /// The world must be acting for the faction.
    const Totals& totals_of(FactionId faction);
    const ColonyWatch& watch_of(FactionId faction);
    void choose_dots();

    World& world_;
    std::vector<std::vector<Viewer*>> by_chunk_;
    std::vector<Index::Sort> creature_sorts_;
    std::map<FactionId, Totals> totals_;
    std::vector<std::pair<Cell, FactionId>> dots_;
    Tick dotted_at_ = -1;
    std::optional<Welcome> welcome_;
};

class Viewer {
public:
    /// How much is in an update. Each has all that the one before it has.
    enum class Depth : std::uint8_t {
        motion, ///< cells and creatures
        panels, ///< the inspector, overlays, previews and lists
        totals, ///< the figures and the coarse map; and it is made even if nothing has changed
        exact,  ///< the health of things that are being worn down, which otherwise comes every few seconds
    };

    /// A remote one gets a small coarse map, and fewer cells at a time.
    enum class Line : std::uint8_t { local, remote };

    Viewer(ViewSource& source, Line line, FactionId faction = first_faction);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    FactionId faction() const { return faction_; }
    const Look& look() const { return look_; }
    /// Whatever is past the map or the limits is cut off.
    void look(Look look);
    /// Adds to `update`, and says whether anything was worth sending. If so, the caller must `seal` and send it.
    bool update(Depth depth, Update& update);
    /// Adds the tick and the clocks.
    void seal(Update& update);

private:
    friend class ViewSource;
    enum class Panel : std::uint8_t {
        inspection,
        overlay_names,
        overlay,
        people,
        preview,
        dots,
        alerts,
        bar,
        groups,
        home,
        chronicle,
        choices,
        chain,
        settings,
        page,
        questions,
        locks,
        count
    };
    enum class Stale : std::uint8_t { no, slightly, yes };
    struct Known {
        std::uint32_t hash = 0; ///< 0 until it has been sent
        Stale stale = Stale::no;
    };
    struct Creature {
        ThingId id;
        Cell cell;
        FactionId owner;
        std::uint64_t name = 0; ///< a hash, as is the load
        Doing doing;
        std::uint64_t load = 0;
    };

    void notice(Cell cell, Stale stale);
    void watch(Area area);
    void add_cells(const FactionView& view, Depth depth, Update& update);
    void add_creatures(const FactionView& view, CreatureNews& news);
    void add_events(Update& update);
    void add_patches(Update& update);
    void add_panels(const FactionView& view, Update& update);
    void add_advice(const FactionView& view, Depth depth, Update& update);
    void add_totals(Update& update);
    void use_clocks(const std::vector<SeenThing>& things);
    template <class T>
    void add_if_new(Panel panel, T value, std::optional<T>& field);

    ViewSource& source_;
    const World& world_;
    Line line_;
    FactionId faction_;
    bool welcomed_ = false;
    Look look_;
    Area area_ = look_.area;
    std::vector<Known> known_;
    std::vector<std::uint32_t> stale_;
    std::vector<std::uint32_t> slightly_stale_;
    Tick slight_at_ = 0;
    std::vector<Creature> creatures_;
    std::vector<std::optional<std::pair<Tick, Timer::Reading>>> clocks_; ///< of those in use
    std::vector<std::uint16_t> pixels_;
    std::size_t next_pixel_ = 0;
    std::size_t next_sweep_ = 0;
    std::int64_t events_seen_ = 0;
    std::pair<ThingId, KindId> explained_;                    ///< what the last chain was asked for
    std::optional<std::pair<std::int64_t, Tick>> chronicled_; ///< the events and the last sample that it has had
    std::array<std::uint64_t, std::to_underlying(Panel::count)> panels_{}; ///< hashes
    std::map<std::string, std::int64_t> figures_;
    std::map<std::string, std::string> texts_;
};

/// A `Request`'s order, as a table. It throws BadInput.
Value parse_order(const std::string& text);

} // namespace croft
