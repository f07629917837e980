// Keeping sites and plots clear. Items are carried to the nearest ground that nobody has reserved, however far that is,
// and trees and boulders are marked to be chopped and mined. What would burn or spoil by a hearth is carried off in the
// same way, and lands out of its reach when it is dropped.
#pragma once

#include <croft/rules/carrying.hpp>
#include <croft/rules/hearths.hpp>

namespace croft {

class Clearing {
public:
    enum class Ground : std::uint8_t {
        free,
        reserved, ///< nothing is brought here
        to_clear, ///< and what is here is taken away
    };
    using User = Id<struct ClearingUserTag, std::uint8_t>;

    Clearing(Setup& setup, const Carrying& carrying);

    /// Each rule reserves ground for itself. There can be eight, and saved worlds know them by their order.
    User add_user();
    /// The faction is the one that is to clear it.
    void set(User user, Cell cell, Ground ground, FactionId faction = first_faction);
    bool is_reserved(Cell cell) const { return reserved_cells_ > 0 && ground_[cell] != 0; }

    /// What `Hearths::heats` and `Hearths::would_harm` say, from one bit. A cell is touched when that changes.
    bool is_hot(Cell cell) const { return hot_.contains(cell); }
    bool would_harm(KindId kind, Cell cell) const { return is_hot(cell) && hearths_.minds_heat(kind); }
    const Hearths& hearths() const { return hearths_; }

    /// A tree or a boulder that has to be gathered before the cell can be used.
    ThingId obstruction(Cell cell) const;
    /// That, or else an item.
    ThingId litter(Cell cell) const { return obstruction(cell) ? obstruction(cell) : things_.at(cell, Form::item); }

    void fields(Visitor& visit);

private:
    /// Whether the items of a kind are to be taken off a cell.
    using Wanted = std::function<bool(KindId, Cell)>;

    /// The upper bit of each user's two.
    static constexpr unsigned clearing_bits = 0xaaaa;

    bool is_to_clear(Cell cell) const { return (ground_[cell] & clearing_bits) != 0; }
    FactionId faction_at(Cell cell) const { return {factions_[cell]}; }
    bool has_spare(Cell cell) const;
    Offers verge_offers() const;
    bool is_verge(Cell cell, Way way) const;
    Work carrying_off(std::string name, int priority, Offers offers, Wanted wanted) const;
    Job plan(const Offer& offer, const Wanted& wanted) const;
    void touch_with_sides(Cell cell);
    void mark_obstruction(Cell cell, FactionId faction);

    // In clearing_hearths.cpp.
    void mind_hearths(Setup& setup);
    void find_hot_cells();
    void review_heat(Area hearth);
    void mark_kindling(Cell cell);
    bool is_hot_in(Area area) const;
    bool is_too_hot(KindId kind, Cell cell) const;
    bool is_too_hot(ThingId item) const { return is_too_hot(things_.kind_id(item), things_.cell(item)); }
    bool is_at_risk(Cell cell, FactionId faction) const;
    Cell landing(KindId kind, Cell cell) const;

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    std::uint8_t users_ = 0;
    CellGrid<std::uint16_t> ground_;
    CellGrid<std::uint8_t> factions_{world_.size()}; ///< by number, so that the first takes no memory
    std::int64_t reserved_cells_ = 0;
    Hearths hearths_{world_};
    CellFlags hot_{world_.size()}; ///< derived
    const Board& verges_;          ///< free, cool cells beside reserved or hot ones
    WorkId id_;
};

} // namespace croft
