// The one state visitor. A type lists its state once:
//
//     void fields(auto& visit) { visit("count", count); visit("cell", cell); }
//
// and that list writes it, reads it back and hashes it. State is integers, enums, text, and the standard ordered
// containers of those: floats, pointers and hash tables do not compile. A visitor that is not `loading` never writes
// to what it visits.
//
// What is loaded may come from a stranger. The visitor checks every number against its type, and every cell, id and
// enum against its bound, if it has one. A type `require`s whatever else it relies on, such as an index into its own
// list.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace croft {

using Bytes = std::vector<std::byte>;

class Visitor {
public:
    Visitor(const Visitor&) = delete;
    Visitor& operator=(const Visitor&) = delete;
    virtual ~Visitor() = default;

    /// Whether the visit fills in the fields. A type then rebuilds whatever it derives from them.
    bool loading() const { return loading_; }

    template <class T>
    void operator()(std::string_view name, T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            auto wide = static_cast<std::int64_t>(value); // NOLINT(bugprone-signed-char-misuse): the sign is wanted
            number(name, wide);
            if (loading_) {
                value = static_cast<T>(wide);
                // With room to spare, so that sums of ticks do not overflow.
                require((std::is_same_v<T, bool> || static_cast<std::int64_t>(value) == wide) &&
                            (!std::is_same_v<T, std::int64_t> || (wide >= -most && wide <= most)),
                        "a saved number is out of range");
                if constexpr (std::is_enum_v<T>) {
                    check_bound<T>(wide);
                }
            }
        } else {
            open(name);
            compound(value);
            close();
            if (loading_) {
                check(value);
            }
        }
    }

    /// Visits the length of a list: gives back `length`, or the stored length when loading.
    std::size_t count(std::size_t length) {
        (*this)("length", length);
        admit(length);
        return length;
    }

    /// Puts the fields that `inner` visits under one name.
    void group(std::string_view name, auto&& inner) {
        open(name);
        inner();
        close();
    }

    /// Visits a table of names, for state that holds places in it. When loading, it gives each stored place's place
    /// now, or -1 if that name has gone.
    std::vector<int> renumbering(std::string_view name, const std::vector<std::string>& names);

    /// From here on, a loaded enum or id of this type must be below `limit`, or be the id "none".
    template <class T>
    void bound(std::size_t limit) {
        bounds_.emplace_back(&tag<T>, limit);
    }
    /// And a loaded cell must be in this area.
    void bound_cells(Area area) { cells_ = area; }

protected:
    explicit Visitor(bool loading) : loading_(loading) {}

    virtual void number(std::string_view name, std::int64_t& value) = 0;
    virtual void block(std::span<std::byte> bytes) = 0;
    virtual void open(std::string_view /*name*/) {}
    virtual void close() {}
    /// Refuses a list that is longer than what is being loaded could hold.
    virtual void admit(std::size_t /*items*/) {}

private:
    static constexpr std::int64_t most = std::int64_t{1} << 61;
    template <class T>
    static constexpr char tag = 0;

    template <class T>
    void check_bound(std::uint64_t number) const {
        for (const auto& [type, limit] : bounds_) {
            require(type != &tag<T> || number < limit, "a saved id is out of range");
        }
    }

    template <class T>
    void check(const T& value) const {
        if constexpr (std::is_same_v<T, Cell>) {
            require(!cells_ || cells_->contains(value), "a saved cell is off the map");
        } else if constexpr (requires {
                                 value.index + 1;
                                 static_cast<bool>(value);
                             }) {
            if (value) {
                check_bound<T>(value.index);
            }
        }
    }
    template <class T>
    void compound(T& value) {
        if constexpr (requires { value.fields(*this); }) {
            value.fields(*this);
        } else if constexpr (requires { value.has_value(); }) {
            optional(value);
        } else if constexpr (requires { value.first; }) {
            (*this)("first", value.first);
            (*this)("second", value.second);
        } else if constexpr (requires { value.key_comp(); }) {
            map(value);
        } else {
            list(value);
        }
    }

    void optional(auto& value) {
        bool present = value.has_value();
        (*this)("present", present);
        if (!present) {
            if (loading_) {
                value.reset();
            }
        } else {
            (*this)("value", value.has_value() ? *value : value.emplace());
        }
    }

    template <class Map>
    void map(Map& entries) {
        const std::size_t length = count(entries.size());
        if (!loading_) {
            for (auto& [stored_key, value] : entries) {
                auto key = stored_key;
                (*this)("key", key);
                (*this)("value", value);
            }
            return;
        }
        entries.clear();
        for (std::size_t i = 0; i < length; ++i) {
            typename Map::key_type key{};
            (*this)("key", key);
            (*this)("value", entries[key]);
        }
    }

    template <class List>
    void list(List& items) {
        if constexpr (requires { items.resize(0); }) {
            const std::size_t length = count(items.size());
            if (loading_) {
                items.resize(length);
            }
        } else {
            static_assert(std::tuple_size_v<List> > 0, "this type needs a field list");
        }
        using Item = List::value_type;
        constexpr bool bytes = sizeof(Item) == 1 && (std::is_integral_v<Item> || std::is_enum_v<Item>);
        if constexpr (bytes && requires { items.data(); }) {
            block(std::as_writable_bytes(std::span(items)));
        } else {
            for (auto& item : items) {
                (*this)("item", item);
            }
        }
    }

    bool loading_;
    std::vector<std::pair<const void*, std::size_t>> bounds_;
    std::optional<Area> cells_;
};

using Visit = std::function<void(Visitor&)>;

Bytes write_state(const Visit& visit);
/// The bytes must come from `write_state` on the same field lists.
void read_state(std::span<const std::byte> bytes, const Visit& visit);
std::uint64_t hash_state(const Visit& visit);
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

} // namespace croft
