#include "interface_sections.hpp"

#include "declaration.hpp"

#include <sstream>

namespace croft {
namespace {

constexpr int last_place = 1000;
constexpr std::size_t most_rewordings = 500;
constexpr std::size_t most_sounds = 64;
constexpr std::size_t most_tones = 48;
constexpr int longest_sound = 12;
constexpr int highest_hertz = 10'000;

Presentation::Warning read_warning(const Value& table) {
    const Declaration keys(table, {"one", "many", "hint", "forecast", "rank", "page"});
    return {keys.words("one"),
            keys.words("many", keys.words("one")),
            keys.words("hint"),
            keys.words("forecast"),
            keys.number("rank", 0, 100).value_or(Presentation::Warning{}.rank),
            keys.name("page")};
}

Presentation::Tool read_tool(const Value& table) {
    const Declaration keys(table, {"label", "category", "icon", "undo", "overlay"});
    return {keys.words("label"), keys.name("category"), keys.picture("icon"), keys.name("undo"), keys.name("overlay")};
}

Presentation::Choice read_menu_choice(const Value& table) {
    const Declaration keys(table, {"place", "label", "always", "on"});
    return {keys.number("place", 0, last_place).value_or(last_place), keys.words("label", table.key()),
            keys.flag("always"), keys.names("on")};
}

Presentation::WorkGroup read_work_group(const Value& table) {
    const Declaration keys(table, {"place", "works", "skill", "hint"});
    return {keys.number("place", 0, last_place).value_or(last_place), keys.names("works"), keys.name("skill"),
            keys.words("hint")};
}

Presentation::Hour read_hour(const Value& table) {
    if (table.key().size() != 1) {
        table.fail("an hour is named by its letter in a schedule");
    }
    const Declaration keys(table, {"label", "colour"});
    return {keys.words("label"), keys.colour("colour").value_or(0)};
}

std::vector<Presentation::Rewording> read_rewordings(const Value& list) {
    if (list.list().size() > most_rewordings) {
        list.fail(concat("a list of words has at most ", most_rewordings, " pairs"));
    }
    std::vector<Presentation::Rewording> all;
    for (const Value& pair : list.list()) {
        if (pair.list().size() != 2) {
            pair.fail(concat("words are a pattern and what a player reads for it, unlike ", pair.shown()));
        }
        all.push_back({printable(pair.list()[0].text()), printable(pair.list()[1].text())});
    }
    return all;
}

Presentation::Pronoun read_pronoun(const Value& table) {
    const Declaration keys(table, {"object", "possessive", "endings"});
    return {keys.words("object"), keys.words("possessive"), keys.names("endings")};
}

Presentation::Tone read_tone(const Value& text) {
    const Keys waves{"sine", "pluck", "reed", "noise"};
    std::istringstream words(text.name());
    words.imbue(std::locale::classic());
    std::string wave;
    Presentation::Tone tone;
    words >> wave >> tone.start >> tone.length >> tone.from_hertz >> tone.to_hertz >> tone.loudness;
    if (!std::ranges::contains(waves, wave)) {
        text.fail(unknown_name("wave", wave, waves));
    }
    tone.wave = static_cast<Presentation::Tone::Wave>(std::ranges::find(waves, wave) - waves.begin());
    if (!words || tone.start < 0 || tone.length <= 0 || tone.start + tone.length > longest_sound ||
        std::min(tone.from_hertz, tone.to_hertz) < 1 || std::max(tone.from_hertz, tone.to_hertz) > highest_hertz ||
        tone.loudness < 0 || tone.loudness > 1) {
        text.fail(concat("a tone has a start and a length within ", longest_sound, " seconds, two pitches from 1 to ",
                         highest_hertz, " hertz, and a loudness up to 1, unlike ", text.shown()));
    }
    return tone;
}

Presentation::Sound read_sound(const Value& table) {
    const Declaration keys(table, {"tones", "actions", "things", "events", "level", "flames", "music", "every"});
    if (keys.each("tones").size() > most_tones) {
        table.fail(concat("a sound has at most ", most_tones, " tones"));
    }
    Presentation::Sound sound{.actions = keys.names("actions"),
                              .things = keys.names("things"),
                              .events = keys.names("events"),
                              .level = keys.name("level"),
                              .flames = keys.flag("flames"),
                              .music = keys.flag("music"),
                              .every = keys.number("every", 100, 600'000).value_or(Presentation::Sound{}.every)};
    std::ranges::transform(keys.each("tones"), std::back_inserter(sound.tones), read_tone);
    return sound;
}

} // namespace

void read_interface_sections(const Value& declared, Presentation& all) {
    all.warnings = read_by_name(part_of(declared, "alert"), read_warning);
    all.tools = read_by_name(part_of(declared, "tool"), read_tool);
    all.choices = read_by_name(part_of(declared, "choice"), read_menu_choice);
    all.work_groups = read_by_name(part_of(declared, "work_group"), read_work_group);
    all.hours = read_by_name(part_of(declared, "hour"), read_hour);
    all.about = read_by_name(part_of(declared, "about"), [](const Value& text) { return printable(text.text()); });
    all.words = read_by_name(part_of(declared, "words"), read_rewordings);
    all.pronouns = read_by_name(part_of(declared, "pronoun"), read_pronoun);
    all.sounds = read_by_name(part_of(declared, "sound"), read_sound);
    if (all.sounds.size() > most_sounds) {
        declared.at("sound").fail(concat("a game has at most ", most_sounds, " sounds"));
    }
    all.title_picture = read_by_name(part_of(declared, "title_picture"), Shape::read);
}

} // namespace croft
