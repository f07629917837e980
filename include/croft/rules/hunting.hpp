// Hunting, fishing, butchering, and sensing the nearest things of a kind.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/world/setup.hpp>

namespace croft {

/// Marks the land animals that are in an area now. With `keep`, it stands: the animal nearest the middle, of those
/// that can be reached, is marked whenever the colony has less meat than that within reach.
struct Hunt {
    static constexpr std::string_view verb = "hunt";
    static constexpr Button button{"Hunt the animals that are here; or, with a stock to keep, whenever meat is short",
                                   'H'};
    Area area{};
    std::optional<int> keep{};

    std::optional<Objection> check(const Content& /*content*/) const {
        return outside("keep", keep.value_or(0), 0, max_ticks);
    }
    void fields(auto& visit) {
        visit("area", area);
        visit("keep", keep);
    }
};

/// Colonists fish from the banks in an area, wherever there are fish, while the colony has less meat than `keep`.
struct Fish {
    static constexpr std::string_view verb = "fish";
    static constexpr Button button{"Fish from these banks while meat is short"};
    Area area{};
    int keep = 30;

    std::optional<Objection> check(const Content& /*content*/) const { return outside("keep", keep, 0, max_ticks); }
    void fields(auto& visit) {
        visit("area", area);
        visit("keep", keep);
    }
};

/// Has a pawn's details list the nearest things of a kind that it senses. A count of 0 ends that.
struct Track {
    static constexpr std::string_view verb = "track";
    static constexpr Button button{"Have the selected person sense the nearest things of a kind"};
    static constexpr int most = 100;
    std::string who{};
    KindId kind{};
    int count = 3;

    std::optional<Objection> check(const Content& /*content*/) const { return outside("count", count, 0, most); }
    void fields(auto& visit) {
        visit("who", who);
        visit("kind", kind);
        visit("count", count);
    }
};

class Skills;

class Tracking {
public:
    explicit Tracking(Setup& setup);

    /// In cells. It grows with the skill of hunting.
    int range(ThingId pawn) const;
    /// Up to `count` things of a kind within that range, other than the pawn, nearest first.
    std::vector<ThingId> sense(ThingId pawn, Amount wanted) const;
    /// What it senses of whatever it was told to track.
    std::vector<ThingId> tracked_by(ThingId pawn) const;

private:
    const Things& things_;
    const Skills* skills_;
    Pool<Amount>& wanted_;
    int range_ = 0;
    int range_per_level_ = 0;
};

Rule hunting_rule();

} // namespace croft
