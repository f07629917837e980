// The keyboard, by the positions of its keys, so that W A S D are together on any layout. A key is named as on an
// American keyboard in the settings, and as it is printed on the screen.
#pragma once

#include "settings.hpp"

#include <croft/view/words.hpp>

#include <set>

namespace croft {

class KeyMap {
public:
    /// Something that a key can be bound to.
    struct Binding {
        std::string action;
        std::string label;
        std::string usual; ///< such as "w" or "ctrl+z"
    };

    explicit KeyMap(Settings& settings);

    /// These take GLFW's numbers. `begin_frame` comes before a frame's events.
    void begin_frame() { struck_.clear(); }
    void take(int key, int action, int modifiers);

    /// In place of those of the last world.
    void set_tools(std::span<const Binding> tools);
    std::string action_for_tool(const std::string& verb) const;
    std::span<const Binding> bindings() const { return bindings_; }

    // No key counts while it is going into a text field.

    bool pressed(std::string_view action) const;
    bool held(std::string_view action) const;
    /// As it is printed on this keyboard, such as "Ctrl+Z"; empty if the action has no key.
    std::string name_of(std::string_view action) const;
    /// Each action's name, with that, to fill in a text such as "Press {chop}".
    Blanks names() const;
    /// Binds the key that has just gone down, if any, and takes it from any other action. Says whether there was one.
    bool rebind_to_next_key(const std::string& action);

private:
    struct Chord {
        int key = 0;
        bool ctrl = false;

        friend auto operator<=>(Chord, Chord) = default;
    };

    std::optional<Chord> chord_of(std::string_view action) const;

    Settings& settings_;
    std::vector<Binding> bindings_;
    std::size_t fixed_ = 0; ///< how many of them are no tools
    std::set<Chord> struck_;
    std::set<Chord> down_;
};

/// Whether the settings can have this for a key. The empty name is for none.
bool is_a_key(std::string_view name);

} // namespace croft
