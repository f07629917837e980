// A world as one faction may see it, in the terms of an update. Whatever is hidden from a faction is left out here, and
// so is never sent.
//
// Of another faction it sees the creatures, what they wear, and what stands on the ground. It does not see their items,
// their sites, their jobs or their reasons. What rules say is asked with the world acting for the faction.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

class FactionView {
public:
    /// The world must be acting for the faction while this is used.
    FactionView(const World& world, FactionId faction) : world_(world), things_(world.things()), faction_(faction) {}

    bool can_see(ThingId thing) const;
    SeenThing thing(ThingId thing) const;
    /// A large thing is on the first of its cells that is in `view`, and on no other.
    SeenCell cell(Cell cell, Area view) const;
    Doing doing(ThingId creature) const;
    /// The part of what it holds that can be seen.
    std::vector<ThingId> load(ThingId holder) const;
    Inspection inspect(ThingId id) const;
    std::vector<Person> people(int from, int count) const;
    Preview preview(const std::string& order, std::span<const OrderForm> forms) const;
    /// Its building that is nearest to most of its people; or else where those are; or else the middle of the map.
    Cell home() const;

    // In faction_advice.cpp.
    std::vector<Person> bar(std::span<const ThingId> pawns) const;
    SeenChoices choices(const Look& look, std::span<const OrderForm> forms) const;
    std::vector<std::pair<std::string, std::string>> locks(std::span<const OrderForm> forms) const;
    SeenChain chain(const Look& look, Cell home) const;
    SeenChronicle chronicle(Cell home) const;
    /// Such as "at the east wall".
    std::string place_name(Cell cell, Cell home) const;

    // In overlays.cpp.
    Keys overlay_names() const;
    Sketch overlay(const Look& look) const;

private:
    bool is_anothers(ThingId thing) const { return !may_use(faction_, things_.owner(thing)); }
    bool has_rival_workers() const;
    Person person(ThingId pawn) const;
    ThingId nearest_worker(Cell cell) const;
    ThingId nearest_building(Cell cell, int range) const;
    bool is_on(const Keys& marks, Cell cell) const;
    Cell middle_of_people() const;
    bool names_anothers_pawn(const Value& order, const OrderForm& form) const;
    void sketch_route(ThingId creature, Sketch& sketch) const;
    void sketch_things(const std::string& overlay, Cell cell, Sketch& sketch) const;
    void sketch_nearest(const Look& look, Sketch& sketch) const;
    /// With the names of their overlays.
    std::vector<std::pair<std::string, Way>> zoned_ways() const;

    const World& world_;
    const Things& things_;
    FactionId faction_;
};

// These are the same for every faction.

Welcome welcome_to(const World& world);
std::uint16_t pixel_at(const World& world, Cell cell);

} // namespace croft
