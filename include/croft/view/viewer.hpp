// The world's end of a front end's line: it remembers what that has been sent, and makes its next update.
//
// The cost follows what is in view and what changes there, and not the size of the world. A front end that is slow to
// take its updates is simply asked for fewer: changes gather in a flag for each cell. Looking changes no state.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

class Viewer;

/// What the viewers of one world share. The world can have one at a time, and it must outlive them.
class Stage {
public:
    explicit Stage(World& world);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Works out afresh the totals and conditions of the whole world.
    void review();
    /// These go to every viewer, and the owner may add to them.
    std::map<std::string, std::int64_t> figures;
    std::map<std::string, std::string> texts;

private:
    friend class Viewer;

    World& world_;
    std::vector<std::vector<Viewer*>> by_chunk_;
    std::vector<Index::Sort> creature_sorts_;
    std::vector<std::pair<Cell, KindId>> dots_;
    Tick dotted_at_ = -1;
    std::optional<Welcome> welcome_;
};

class Viewer {
public:
    /// How much is in an update. Each has all that the one before it has.
    enum class Depth : std::uint8_t {
        motion, ///< cells and creatures
        panels, ///< the inspector, overlays, previews and lists
        totals, ///< the stage's figures and the coarse map; and it is made even if nothing has changed
        exact,  ///< the health of things that are being worn down, which otherwise comes every few seconds
    };

    /// A `thrifty` one, for a network, gets a small coarse map, and fewer cells at a time.
    Viewer(Stage& stage, bool thrifty);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    const Look& look() const { return look_; }
    /// Whatever is past the map or the limits is cut off.
    void look(Look look);
    /// Adds to `update`, and says whether anything was worth sending. If so, the caller must `seal` and send it.
    bool update(Depth depth, Update& update);
    /// Adds the tick and the clocks.
    void seal(Update& update);

private:
    friend class Stage;
    enum class Stale : std::uint8_t { no, slightly, yes };
    struct Known {
        std::uint32_t hash = 0; ///< 0 until it has been sent
        Stale stale = Stale::no;
    };
    struct Creature {
        ThingId id;
        Cell cell;
        Doing doing;
        std::uint64_t load = 0; ///< a hash
    };

    void notice(Cell cell, bool slight);
    void watch(Area area);
    void add_cells(Depth depth, Update& update);
    void add_creatures(CreatureNews& news);
    void add_patches(Update& update);
    void add_panels(Update& update);
    void add_totals(Update& update);
    void use_clocks(const std::vector<SeenThing>& things);
    template <class T>
    void add_if_new(std::size_t panel, T value, std::optional<T>& field);

    Stage& stage_;
    const World& world_;
    bool thrifty_;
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
    std::int64_t events_seen_;
    std::array<std::uint64_t, 5> panels_{}; ///< hashes
    std::map<std::string, std::int64_t> figures_;
    std::map<std::string, std::string> texts_;
};

/// A `Request`'s order, as a table. It throws BadInput.
Value parse_order(const std::string& text);

} // namespace croft
