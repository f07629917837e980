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
/// A long run of bytes in pieces, as joining them would take its memory twice.
using Pieces = std::vector<Bytes>;

class Visitor;
using Visit = std::function<void(Visitor&)>;

namespace detail {
struct Relay;
}

class Visitor {
public:
    Visitor(const Visitor&) = delete;
    Visitor& operator=(const Visitor&) = delete;
    virtual ~Visitor() = default;

    /// Whether the visit fills in the fields. A type then rebuilds whatever it derives from them.
    bool loading() const { return loading_; }

    /// Whether this is the visit of a snapshot, for which the world waits. State that is slow to visit and quick to
    /// copy can then give `defer` a closure that owns a copy.
    bool defers() const { return defers_; }
    /// Has `later` visit its fields in this place. If this visitor `defers`, that is done on another thread, while the
    /// world runs on or after it is gone; otherwise at once.
    virtual void defer(Visit later) { later(*this); } // NOLINT(performance-unnecessary-value-param): overrides keep it

    template <class T>
    void operator()(std::string_view name, T& value) {
        if constexpr (std::is_const_v<T>) {
            static_assert(false, "Croft cannot save a const field, as loading writes to it. Remove the const from the "
                                 "field and from fields(), or leave the field out.");
        } else if constexpr (is_number<T>) {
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
    struct Deferring {};

    explicit Visitor(bool loading) : loading_(loading) {}
    explicit Visitor(Deferring /*tag*/) : loading_(false), defers_(true) {}

    virtual void number(std::string_view name, std::int64_t& value) = 0;
    virtual void block(std::span<std::byte> bytes) = 0;
    virtual void open(std::string_view /*name*/) {}
    virtual void close() {}
    /// Refuses a list that is longer than what is being loaded could hold.
    virtual void admit(std::size_t /*items*/) {}

private:
    friend struct detail::Relay;

    static constexpr std::int64_t most = std::int64_t{1} << 61;
    /// A list of numbers from this length is quicker to copy than to visit.
    static constexpr std::size_t long_list = 64;
    template <class T>
    static constexpr bool is_number = std::is_integral_v<T> || std::is_enum_v<T>;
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
        } else if constexpr (requires { value.has_value(), value.emplace(), value.reset(); }) {
            optional(value);
        } else if constexpr (requires { value.first, value.second; }) {
            (*this)("first", value.first);
            (*this)("second", value.second);
        } else if constexpr (requires(T::key_type key) { value.key_comp(), value[key]; }) {
            map(value);
        } else if constexpr (requires(T::key_type key) { value.key_comp(), value.insert(value.end(), key); }) {
            set(value);
        } else if constexpr (requires { value.resize(0); } || requires { std::tuple_size<T>::value, value.data(); }) {
            list(value);
        } else {
            refuse_type<T>();
        }
    }

    template <class T>
    static void refuse_type() {
        if constexpr (std::is_floating_point_v<T>) {
            static_assert(false, "Croft cannot save a floating-point field, as machines round differently. Use an "
                                 "integer in a small unit, such as thousandths.");
        } else if constexpr (std::is_pointer_v<T> || requires(T pointer) { pointer.get(); }) {
            static_assert(false, "Croft cannot save a pointer. Keep an id, such as a ThingId, or the value itself.");
        } else if constexpr (requires { typename T::hasher; }) {
            static_assert(false, "Croft cannot save a hash table, as its order differs between machines. Use std::map "
                                 "or std::set.");
        } else {
            static_assert(false,
                          "Croft cannot save this type, as it has no field list. Give it a public member such as "
                          "void fields(auto& visit) { visit(name, member); }, or use an integer, an enum, or "
                          "std::string, vector, deque, array, pair, optional, map or set.");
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

    /// It is saved as a list is.
    template <class Set>
    void set(Set& items) {
        std::vector<typename Set::key_type> listed(items.begin(), items.end());
        list(listed);
        if (loading_) {
            items.clear();
            items.insert(listed.begin(), listed.end());
        }
    }

    template <class List>
    void list(List& items) {
        if constexpr (requires { items.resize(0); }) {
            const std::size_t length = count(items.size());
            if (loading_) {
                items.resize(length);
            }
        }
        using Item = List::value_type;
        if constexpr (sizeof(Item) == 1 && is_number<Item> && requires { items.data(); }) {
            block(std::as_writable_bytes(std::span(items)));
        } else if constexpr (is_number<Item>) {
            numbers(items);
        } else {
            for (auto& item : items) {
                (*this)("item", item);
            }
        }
    }

    template <class List>
    void numbers(List& items) {
        if (defers_ && items.size() >= long_list) {
            defer([copy = items](Visitor& later) mutable { later.numbers(copy); });
            return;
        }
        // Through a copy, as the items of a std::vector<bool> are not objects.
        for (auto&& item : items) {
            typename List::value_type copy = item;
            (*this)("item", copy);
            if (loading_) {
                item = copy;
            }
        }
    }

    bool loading_;
    bool defers_ = false;
    std::vector<std::pair<const void*, std::size_t>> bounds_;
    std::optional<Area> cells_;
};

Bytes write_state(const Visit& visit);
/// The bytes must come from `write_state` on the same field lists.
void read_state(std::span<const std::byte> bytes, const Visit& visit);
std::uint64_t hash_state(const Visit& visit);
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);
/// The same as for the joined bytes.
std::uint64_t hash_pieces(const Pieces& pieces, std::uint64_t seed = 0);
Bytes joined(Pieces pieces);

} // namespace croft
