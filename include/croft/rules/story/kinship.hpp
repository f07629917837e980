// Friends, rivals, couples and children.
//
// On their round a person meets someone who is near, and the regard between the two moves by how well they suit each
// other. Each keeps only their strongest few bonds, so the cost is the same in a village and in a city.
#pragma once

#include <croft/rules/story/characters.hpp>

namespace croft {

class Moods;
class Resting;

class Kinship final : public Watcher {
public:
    explicit Kinship(Setup& setup);

    /// From -100 to 100.
    int regard(ThingId person, ThingId other) const;
    /// These two give none if there is none alive.
    ThingId partner_of(ThingId person) const;
    ThingId worst_rival_of(ThingId person) const;
    bool is_grieving(ThingId person) const;
    void add_regard(ThingId person, ThingId other, int more);
    /// `percent` says how likely a faction's couples are to have a child just now, where 100 is as usual.
    void scale_births(std::function<int(FactionId)> percent) { birth_percent_ = std::move(percent); }

private:
    enum class Standing : std::uint8_t { none, friends, rivals, kin };
    struct Bond {
        ThingId other;
        int regard = 0;
        Standing standing = Standing::none;

        void fields(auto& visit) {
            visit("other", other);
            visit("regard", regard);
            visit("standing", standing);
        }
    };
    struct Ties {
        std::vector<Bond> bonds;
        ThingId partner;
        ThingId parent;
        Tick birth_due = 0; ///< 0 unless they are expecting
        Tick may_expect_from = 0;

        void fields(auto& visit) {
            visit("bonds", bonds);
            visit("partner", partner);
            visit("parent", parent);
            visit("birth_due", birth_due);
            visit("may_expect_from", may_expect_from);
        }
    };
    struct Numbers {
        int friends_at = 0;
        int rivals_at = 0;
        int couple_at = 0;
        int attraction = 0;
        int conceives = 0;
        int expecting = 0;
        int between_births = 0;
        int fertile_until = 0;
    };

    // In kinship.cpp.
    void show(Setup& setup);
    const Bond* find_bond(ThingId person, ThingId other) const;
    Bond& bond(ThingId person, ThingId other);
    bool is_person(ThingId thing) const { return things_.alive(thing) && lives_.people().contains(thing); }
    /// From 0 to 99. It is the same both ways, and for as long as they live.
    int chemistry(ThingId person, ThingId other, std::uint64_t purpose) const;
    ThingId company_of(ThingId person, Random& dice) const;
    void meet(ThingId person, ThingId other, Random& dice);
    void set_standing(ThingId person, ThingId other, Standing standing, const std::string& event);
    void ending(ThingId person) override;
    void mourn(ThingId dead);

    // In families.cpp.
    bool could_pair(ThingId person, ThingId other) const;
    void pair_up(ThingId person, ThingId other);
    void review_family(ThingId person, Random& dice);
    void give_birth(ThingId parent);
    void make_kin(ThingId person, ThingId other);
    std::optional<Job> plan_play(ThingId infant) const;

    World& world_;
    Things& things_;
    Lives& lives_;
    const Characters& characters_;
    const Resting& resting_;
    const Moods* moods_;
    Roaming playing_;
    Numbers numbers_;
    std::function<int(FactionId)> birth_percent_ = [](FactionId) { return 100; };
    Pool<Ties>* ties_ = nullptr;
    Feeling talked_, quarrelled_, in_love_, new_child_, lost_friend_, lost_dear_one_, lost_rival_;
    /// With their first names. It is empty once the world has settled.
    std::map<ThingId, std::pair<std::string, Ties>> dead_;
};

} // namespace croft
