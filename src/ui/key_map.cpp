#include "key_map.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <ranges>

namespace croft {
namespace {

constexpr std::string_view with_ctrl = "ctrl+";

/// Empty for a key that cannot be bound. GLFW numbers the printed keys by their American characters.
std::string position_name(int key) {
    constexpr std::array<std::pair<int, std::string_view>, 14> named{{{GLFW_KEY_SPACE, "space"},
                                                                      {GLFW_KEY_TAB, "tab"},
                                                                      {GLFW_KEY_ENTER, "enter"},
                                                                      {GLFW_KEY_BACKSPACE, "backspace"},
                                                                      {GLFW_KEY_INSERT, "insert"},
                                                                      {GLFW_KEY_DELETE, "delete"},
                                                                      {GLFW_KEY_HOME, "home"},
                                                                      {GLFW_KEY_END, "end"},
                                                                      {GLFW_KEY_PAGE_UP, "page_up"},
                                                                      {GLFW_KEY_PAGE_DOWN, "page_down"},
                                                                      {GLFW_KEY_UP, "up"},
                                                                      {GLFW_KEY_DOWN, "down"},
                                                                      {GLFW_KEY_LEFT, "left"},
                                                                      {GLFW_KEY_RIGHT, "right"}}};
    if (const auto found = std::ranges::find(named, key, &std::pair<int, std::string_view>::first);
        found != named.end()) {
        return std::string(found->second);
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return concat("f", key - GLFW_KEY_F1 + 1);
    }
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) {
        return concat("pad_", key - GLFW_KEY_KP_0);
    }
    const bool is_printed = (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) ||
                            (key >= GLFW_KEY_A && key <= GLFW_KEY_RIGHT_BRACKET) ||
                            std::ranges::contains(std::string_view("',-./;=`"), key);
    return is_printed ? folded(std::string{static_cast<char>(key)}) : "";
}

/// 0 if there is none.
int key_at(std::string_view name) {
    static const std::map<std::string, int, std::less<>> by_name = [] {
        std::map<std::string, int, std::less<>> all;
        for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key) {
            all[position_name(key)] = key;
        }
        all.erase("");
        return all;
    }();
    const auto found = by_name.find(name);
    return found != by_name.end() ? found->second : 0;
}

/// The digits keep their names, though some layouts need Shift for them.
std::string printed_on(int key) {
    const bool is_digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
    const char* printed =
        key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT && !is_digit ? glfwGetKeyName(key, 0) : nullptr;
    return printed != nullptr ? printed : position_name(key);
}

/// Everyone knows Ctrl+Z by its letter, wherever that is.
int key_printed_as(std::string_view letter) {
    for (int key = GLFW_KEY_A; key <= GLFW_KEY_Z; ++key) {
        if (folded(printed_on(key)) == letter) {
            return key;
        }
    }
    return key_at(letter);
}

} // namespace

KeyMap::KeyMap(Settings& settings)
    : settings_(settings), bindings_{{"up", "move up", "w"},
                                     {"left", "move left", "a"},
                                     {"down", "move down", "s"},
                                     {"right", "move right", "d"},
                                     {"zoom_in", "zoom in", "="},
                                     {"zoom_out", "zoom out", "-"},
                                     {"home", "go home", "home"},
                                     {"pause", "pause", "space"},
                                     {"speed_1", "usual speed", "1"},
                                     {"speed_2", "fast", "2"},
                                     {"speed_3", "faster", "3"},
                                     {"speed_4", "top speed", "4"},
                                     {"next", "select the next person", "tab"},
                                     {"follow", "follow", "v"},
                                     {"take_over", "take over, and let go", "t"},
                                     {"reach", "grab, when taken over", "e"},
                                     {"turn", "turn a building or a plan", "r"},
                                     {"search", "search the toolbar", "ctrl+f"},
                                     {"undo", "undo an order", "ctrl+z"},
                                     {"copy", "copy settings or a plan", "ctrl+c"},
                                     {"paste", "paste them", "ctrl+v"},
                                     {"people", "work and schedules", "p"},
                                     {"history", "the chronicle and graphs", "o"},
                                     {"talk", "talk to other players", "enter"},
                                     {"developer", "overlays and the sandbox", "f3"}},
      fixed_(bindings_.size()) {}

void KeyMap::take(int key, int action, int modifiers) {
    if (action == GLFW_PRESS && (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
        const Chord chord{key, (modifiers & GLFW_MOD_CONTROL) != 0};
        struck_.insert(chord);
        down_.insert(chord);
    } else if (action == GLFW_RELEASE) {
        std::erase_if(down_, [key](Chord chord) { return chord.key == key; });
    }
}

void KeyMap::set_tools(std::span<const Binding> tools) {
    bindings_.resize(fixed_);
    bindings_.append_range(tools);
}

std::string KeyMap::action_for_tool(const std::string& verb) const {
    const bool is_taken = std::ranges::contains(std::span(bindings_).first(fixed_), verb, &Binding::action);
    return is_taken ? verb + "_tool" : verb;
}

std::optional<KeyMap::Chord> KeyMap::chord_of(std::string_view action) const {
    const auto binding = std::ranges::find(bindings_, action, &Binding::action);
    if (binding == bindings_.end()) {
        return std::nullopt;
    }
    const auto chosen = settings_.keys.find(binding->action);
    std::string_view name = chosen != settings_.keys.end() ? chosen->second : binding->usual;
    // The player may have given its usual key to something else, before this world and its tools were opened.
    if (chosen == settings_.keys.end() && std::ranges::contains(settings_.keys | std::views::values, name)) {
        return std::nullopt;
    }
    const bool ctrl = name.starts_with(with_ctrl);
    name.remove_prefix(ctrl ? with_ctrl.size() : 0);
    const int key = ctrl && chosen == settings_.keys.end() ? key_printed_as(name) : key_at(name);
    return key != 0 ? std::optional(Chord{key, ctrl}) : std::nullopt;
}

bool KeyMap::pressed(std::string_view action) const {
    return !struck_.empty() && !ImGui::GetIO().WantTextInput && struck_.contains(chord_of(action).value_or(Chord{}));
}

bool KeyMap::held(std::string_view action) const {
    return !down_.empty() && !ImGui::GetIO().WantTextInput && down_.contains(chord_of(action).value_or(Chord{}));
}

std::string KeyMap::name_of(std::string_view action) const {
    const std::optional<Chord> chord = chord_of(action);
    return chord ? concat(chord->ctrl ? "Ctrl+" : "", as_title(printed_on(chord->key))) : "";
}

Blanks KeyMap::names() const {
    Blanks all;
    for (const Binding& binding : bindings_) {
        const std::string name = name_of(binding.action);
        all.emplace_back(binding.action, name.empty() ? as_title(binding.label) : name);
    }
    return all;
}

bool KeyMap::rebind_to_next_key(const std::string& action) {
    const auto chord = std::ranges::find_if(struck_, [](Chord each) { return !position_name(each.key).empty(); });
    if (chord == struck_.end()) {
        return false;
    }
    for (const Binding& other : bindings_) {
        if (chord_of(other.action) == *chord) {
            settings_.keys[other.action] = "";
        }
    }
    settings_.keys[action] = concat(chord->ctrl ? with_ctrl : "", position_name(chord->key));
    struck_.clear();
    return true;
}

bool is_a_key(std::string_view name) {
    return name.empty() || key_at(name.substr(name.starts_with(with_ctrl) ? with_ctrl.size() : 0)) != 0;
}

} // namespace croft
