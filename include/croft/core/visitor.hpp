// The one state visitor. A type lists its state once:
//
//     void fields(auto& visit) { visit("count", count); visit("cell", cell); }
//
// and that list writes it, reads it back and hashes it. State is integers, enums, text, and the standard ordered
// containers of those: floats, pointers and hash tables do not compile. A visitor that is not `loading` never writes
// to what it visits.
#pragma once

#include <croft/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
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
            auto wide = static_cast<std::int64_t>(value);
            number(name, wide);
            if (loading_) {
                value = static_cast<T>(wide);
            }
        } else {
            open(name);
            compound(value);
            close();
        }
    }

    /// Visits the length of a list: gives back `length`, or the stored length when loading.
    std::size_t count(std::size_t length) {
        (*this)("length", length);
        require(length <= longest_list(), "saved state is cut short");
        return length;
    }

protected:
    explicit Visitor(bool loading) : loading_(loading) {}

    virtual void number(std::string_view name, std::int64_t& value) = 0;
    virtual void block(std::span<std::byte> bytes) = 0;
    virtual void open(std::string_view /*name*/) {}
    virtual void close() {}
    virtual std::size_t longest_list() const { return SIZE_MAX; }

private:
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
};

using Visit = std::function<void(Visitor&)>;

Bytes write_state(const Visit& visit);
/// The bytes must come from `write_state` on the same field lists.
void read_state(std::span<const std::byte> bytes, const Visit& visit);
std::uint64_t hash_state(const Visit& visit);

} // namespace croft
