// All that passes between a front end and a world, in one process or over a network.
//
// The world sends causes and not values: a thing on a timer comes once, with its deadline, and the front end works out
// the percentage from the clocks. After the first update, only changes are sent.
#pragma once

#include <croft/view/footprint.hpp>
#include <croft/view/panels.hpp>
#include <croft/world/order_form.hpp>
#include <croft/world/world.hpp>

namespace croft {

/// What a front end wants to see.
struct Look {
    static constexpr std::int64_t most_cells = 1 << 16;
    static constexpr int most_people = 64;
    /// More people than this are shown in groups.
    static constexpr int most_in_bar = 16;

    Area area{{0, 0}, {-1, -1}};
    int overview_side = 0; ///< the most pixels a side of the coarse map; 0 for none
    ThingId selected{};
    std::optional<Cell> cursor{};
    std::string overlay{};
    std::string preview{}; ///< an order that the player is about to give
    int people_from = 0;
    int people = 0;
    bool timings = false;
    /// At the first tick from this, an update comes in which nothing is held back.
    std::optional<Tick> exact_at{};
    bool summary = false; ///< the alerts, the bar of people, and where home is
    bool chronicle = false;
    bool pauses = false;         ///< whether events that are declared so pause a game that has no other player
    std::optional<Cell> place{}; ///< whose settings are wanted
    KindId lacking{};            ///< to be explained, in place of what the selected thing lacks
    std::optional<Cell> asked{}; ///< whose choices are wanted, for `asker`
    ThingId asker{};
    std::string aim{}; ///< an order, of which it wants to know what it `does`
    std::string page{};

    friend bool operator==(const Look&, const Look&) = default;
    void fields(auto& visit) {
        visit("area", area);
        visit("overview_side", overview_side);
        visit("selected", selected);
        visit("cursor", cursor);
        visit("overlay", overlay);
        visit("preview", preview);
        visit("people_from", people_from);
        visit("people", people);
        visit("timings", timings);
        visit("exact_at", exact_at);
        visit("summary", summary);
        visit("chronicle", chronicle);
        visit("pauses", pauses);
        visit("place", place);
        visit("lacking", lacking);
        visit("asked", asked);
        visit("asker", asker);
        visit("aim", aim);
        visit("page", page);
    }
};

struct Request {
    static constexpr std::size_t longest_order = 16'384;

    std::optional<Look> look{};
    /// Each is its number, which rises, and a TOML table as in a scenario's `[[order]]`.
    std::vector<std::pair<std::int64_t, std::string>> orders{};

    void fields(auto& visit) {
        visit("look", look);
        visit("orders", orders);
    }
};

/// A `Detail`. If it has a timer, that and the clocks give its value at any tick.
struct Gauge {
    static constexpr int scale = 1'000'000;

    std::string name{};
    std::int64_t value = 0; ///< times `scale`
    bool is_flag = false;
    std::string text{};
    std::optional<Timer::Stamp> stamp{};
    bool falls = false;

    void fields(auto& visit) {
        visit("name", name);
        visit("value", value);
        visit("is_flag", is_flag);
        visit("text", text);
        visit("stamp", stamp);
        visit("falls", falls);
    }
};

struct SeenThing {
    ThingId id{};
    KindId kind{};
    int count = 1;
    int health = 0;
    ThingId holder{};
    std::string name{};
    std::vector<Gauge> gauges{};
    FactionId owner{};
    std::optional<Footprint> footprint{};
    Variant variant{};

    /// With no gauges.
    static SeenThing of(const Things& things, ThingId thing) {
        return {.id = thing,
                .kind = things.kind_id(thing),
                .count = things.count(thing),
                .health = things.health(thing),
                .holder = things.holder(thing),
                .name = std::string(things.name(thing)),
                .owner = things.owner(thing),
                .footprint = footprint_of(things, thing),
                .variant = things.variant(thing)};
    }
    const Gauge* gauge(std::string_view wanted) const {
        const auto found = std::ranges::find(gauges, wanted, &Gauge::name);
        return found != gauges.end() ? &*found : nullptr;
    }
    void fields(auto& visit) {
        visit("id", id);
        visit("kind", kind);
        visit("count", count);
        visit("health", health);
        visit("holder", holder);
        visit("name", name);
        visit("gauges", gauges);
        visit("owner", owner);
        visit("footprint", footprint);
        visit("variant", variant);
    }
};

struct SeenCell {
    /// Of a larger pile, no more are sent.
    static constexpr std::size_t most_things = 256;

    TerrainId terrain{}; ///< none until the cell has come
    Barrier barrier = Barrier::none;
    bool indoors = false;
    std::uint32_t marks = 0; ///< a bit for each of `Welcome::marks`
    /// And what they hold, but no creature. A large thing is only on the first of its cells that is in view.
    std::vector<SeenThing> things{};

    void fields(auto& visit) {
        visit("terrain", terrain);
        visit("barrier", barrier);
        visit("indoors", indoors);
        visit("marks", marks);
        visit("things", things);
    }
};

struct Doing {
    ActionId action{};       ///< none while it walks or is idle
    std::uint8_t facing = 8; ///< the direction of its work, or 8
    bool controlled = false;
    int health = 0;
    std::uint8_t size = 100; ///< as in its `Physique`

    friend bool operator==(Doing, Doing) = default;
    void fields(auto& visit) {
        visit("action", action);
        visit("facing", facing);
        visit("controlled", controlled);
        visit("health", health);
        visit("size", size);
    }
};

/// The creatures in view are kept in the order of their ids. Those that are `gone` go first; then `arrived` come; and
/// the rest name creatures by their places in the list that makes.
struct CreatureNews {
    struct Arrival {
        ThingId id{};
        KindId kind{};
        Cell cell{};
        std::string name{};
        FactionId owner{};

        void fields(auto& visit) {
            visit("id", id);
            visit("kind", kind);
            visit("cell", cell);
            visit("name", name);
            visit("owner", owner);
        }
    };
    /// A step is a byte: three bits of direction, under how many places on from the last its creature is. The byte
    /// `skip` goes on by `longest_gap` places.
    static constexpr int longest_gap = 30;
    static constexpr std::uint8_t skip = 0xff;

    std::vector<std::uint32_t> gone{};
    std::vector<Arrival> arrived{};
    std::vector<std::uint8_t> steps{};
    std::vector<std::pair<std::uint32_t, Doing>> doings{};
    std::vector<std::pair<std::uint32_t, std::vector<SeenThing>>> loads{};

    bool empty() const { return gone.empty() && arrived.empty() && steps.empty() && doings.empty() && loads.empty(); }
    void fields(auto& visit) {
        visit("gone", gone);
        visit("arrived", arrived);
        visit("steps", steps);
        visit("doings", doings);
        visit("loads", loads);
    }
};

/// It comes first, and again after a reconnection or a change of faction. The front end then forgets what it has seen.
struct Welcome {
    Size size{};
    std::string content{};      ///< TOML
    std::string presentation{}; ///< TOML: all that is declared, under the key "all"
    ContentKeys keys{};
    Numbering numbering{};
    std::vector<OrderForm> forms{};
    Keys actions{};
    Keys works{};
    Keys marks{};
    Keys pages{};
    int timers = 0;
    FactionId faction{}; ///< that it sees as, and gives orders as
    Cell home{};         ///< where that faction lives, or else the middle
    int player = 0;
    bool admin = false;

    void fields(auto& visit) {
        visit("width", size.width);
        visit("height", size.height);
        visit("content", content);
        visit("presentation", presentation);
        visit("sections", keys.sections);
        visit("thing_keys", keys.thing);
        visit("terrain_keys", keys.terrain);
        visit("wild_keys", keys.wild);
        visit("kinds", numbering.kinds);
        visit("terrains", numbering.terrains);
        visit("factions", numbering.factions);
        visit("ways", numbering.ways);
        visit("forms", forms);
        visit("actions", actions);
        visit("works", works);
        visit("marks", marks);
        visit("pages", pages);
        visit("timers", timers);
        visit("faction", faction);
        visit("home", home);
        visit("player", player);
        visit("admin", admin);
    }
};

/// A run of the coarse map. A pixel is a terrain's number, or `first_kind` plus a kind's.
struct Patch {
    static constexpr int first_kind = 256;

    int stride = 1; ///< cells to a pixel's side
    std::uint32_t first = 0;
    std::vector<std::uint16_t> pixels{};

    void fields(auto& visit) {
        visit("stride", stride);
        visit("first", first);
        visit("pixels", pixels);
    }
};

struct Inspection {
    ThingId id{}; ///< none if it has gone
    Cell cell{};
    std::string title{};
    std::string why{};
    std::vector<SeenThing> things{}; ///< itself, and then what it holds
    Keys steps{};                    ///< of its job, with what each has claimed
    Keys components{};
    Sketch sketch{};

    void fields(auto& visit) {
        visit("id", id);
        visit("cell", cell);
        visit("title", title);
        visit("why", why);
        visit("things", things);
        visit("steps", steps);
        visit("components", components);
        visit("sketch", sketch);
    }
};

struct Person {
    ThingId id{};
    std::string name{};
    std::string job{};
    Cell cell{};
    int health = 0;
    std::vector<std::uint8_t> priorities{}; ///< by `Welcome::works`
    KindId kind{};
    std::string why{};           ///< only in the bar
    std::vector<Gauge> gauges{}; ///< with whole values and no timers

    void fields(auto& visit) {
        visit("id", id);
        visit("name", name);
        visit("job", job);
        visit("cell", cell);
        visit("health", health);
        visit("priorities", priorities);
        visit("kind", kind);
        visit("why", why);
        visit("gauges", gauges);
    }
};

struct Player {
    int number = 0;
    std::string name{};
    std::optional<Cell> cursor{}; ///< only for others of its faction
    FactionId faction{};

    void fields(auto& visit) {
        visit("number", number);
        visit("name", name);
        visit("cursor", cursor);
        visit("faction", faction);
    }
};

/// An order has been dealt with, and if it was carried out it is on disk.
struct Receipt {
    std::int64_t number = 0;
    std::string refusal{}; ///< empty if it was carried out
    bool malformed = false;
    bool unsaved = false; ///< it was refused because the server could not write it down

    void fields(auto& visit) {
        visit("number", number);
        visit("refusal", refusal);
        visit("malformed", malformed);
        visit("unsaved", unsaved);
    }
};

/// Names among `Update::figures` and `Update::texts`. A tally's figures are named "TALLY KIND".
struct FigureNames {
    static constexpr const char* speed = "speed"; ///< 0 while paused
    static constexpr const char* pace = "pace";   ///< ticks a second
    static constexpr const char* workers = "workers";
    static constexpr const char* newcomers = "newcomers"; ///< the number of the faction that new players go to
    static constexpr const char* cursor = "cursor";       ///< why, of the cell under it
    static constexpr const char* aim = "aim";             ///< what `Look::aim` does
    /// One more than the first tick that a local world can be rewound to; 0 if it cannot be.
    static constexpr const char* past = "past";
    /// These go before the name of one of the world's.
    static constexpr const char* level = "level ";
    static constexpr const char* condition = "condition ";
};

/// The kinds of event that come from the host, and not from the world.
struct HostEvents {
    static constexpr const char* talk = "chat";
    static constexpr const char* player = "player";
    static constexpr const char* warning = "warning";
};

/// The names of invites among `Update::texts`.
struct InviteTexts {
    /// The present ones. Admins are sent both; other players are sent theirs when a removal has replaced it.
    static constexpr const char* players = "players' invite";
    static constexpr const char* admins = "admins' invite";
    /// Those that this player's own order has made.
    static constexpr const char* made = "invite";
    static constexpr const char* made_for_admins = "admin invite";
};

/// Whatever is absent or empty is as it was.
struct Update {
    Tick tick = 0;
    bool exact = false;
    std::optional<Welcome> welcome{};
    std::optional<Area> area{};
    std::vector<std::pair<std::uint32_t, Timer::Reading>> clocks{}; ///< by timer, times two, plus climate
    std::vector<std::pair<std::uint32_t, SeenCell>> cells{};        ///< by how many cells of the area on from the last
    CreatureNews creatures{};
    std::vector<Patch> patches{};
    std::optional<std::vector<std::pair<Cell, FactionId>>>
        dots{}; ///< some of the factions' creatures, for the coarse map
    /// `FigureNames` and `InviteTexts` have the names in these two.
    std::map<std::string, std::int64_t> figures{};
    std::map<std::string, std::string> texts{};
    std::vector<Event> events{}; ///< chat among them
    std::vector<Receipt> receipts{};
    std::optional<Inspection> inspection{};
    std::optional<Keys> overlay_names{};
    std::optional<Sketch> overlay{};
    std::optional<Preview> preview{};
    std::optional<std::vector<Person>> people{};
    std::optional<std::vector<SeenAlert>> alerts{}; ///< the most urgent first
    std::optional<std::vector<Person>> bar{};
    std::optional<std::vector<PeopleGroup>> groups{};
    std::optional<Cell> home{};
    std::optional<SeenChronicle> chronicle{};
    std::optional<SeenChoices> choices{};
    std::optional<SeenChain> chain{};
    std::optional<PlaceSettings> settings{};
    std::optional<std::vector<PageRow>> page{};
    std::optional<std::vector<PageRow>> questions{};
    /// Each is a verb, and a kind or a name that it cannot yet be given with.
    std::optional<std::vector<std::pair<std::string, std::string>>> locks{};
    std::optional<std::vector<Player>> players{};
    std::optional<std::vector<std::pair<std::string, int>>> timings{}; ///< nanoseconds a tick
    std::string farewell{};                                            ///< if not empty, why nothing more will come

    void fields(auto& visit) {
        visit("tick", tick);
        visit("exact", exact);
        visit("welcome", welcome);
        visit("area", area);
        visit("clocks", clocks);
        visit("cells", cells);
        visit("creatures", creatures);
        visit("patches", patches);
        visit("dots", dots);
        visit("figures", figures);
        visit("texts", texts);
        visit("events", events);
        visit("receipts", receipts);
        visit("inspection", inspection);
        visit("overlay_names", overlay_names);
        visit("overlay", overlay);
        visit("preview", preview);
        visit("people", people);
        visit("alerts", alerts);
        visit("bar", bar);
        visit("groups", groups);
        visit("home", home);
        visit("chronicle", chronicle);
        visit("choices", choices);
        visit("chain", chain);
        visit("settings", settings);
        visit("page", page);
        visit("questions", questions);
        visit("locks", locks);
        visit("players", players);
        visit("timings", timings);
        visit("farewell", farewell);
    }
};

/// A front end's end of the line. Neither call waits.
class Link {
public:
    virtual ~Link() = default;
    virtual void send(Request request) = 0;
    virtual std::vector<Update> receive() = 0;
    /// Empty while all is well.
    virtual std::string trouble() const { return ""; }
};

} // namespace croft
