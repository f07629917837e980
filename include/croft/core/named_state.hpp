// State stored by the names of its fields, so that it can be read by field lists that have changed since.
//
// Every field, by its path from the top, has a column that holds each of its values in turn. A field that the bytes
// lack keeps the value that it has; a column that nobody asks for is left alone; the order of fields does not matter.
// The bytes may come from anyone: whatever is wrong with them fails a `require`.
#pragma once

#include <croft/core/visitor.hpp>

#include <memory>
#include <optional>

namespace croft {

using Pack = std::function<Bytes(std::span<const std::byte>)>;

/// With `pack`, it gives the same bytes in packed pieces, one after another, and never holds many of them unpacked.
Bytes write_named(const Visit& visit, const Pack& pack = {});
/// The same, before the pieces are joined.
Pieces write_named_pieces(const Visit& visit, const Pack& pack = {});

class NamedState {
public:
    /// The bytes must outlive this.
    explicit NamedState(std::span<const std::byte> bytes);
    explicit NamedState(Bytes&& bytes) = delete;

    /// From the start of every column, however often it is called.
    void read(const Visit& visit) const;
    /// The first field that differs, with its two values; none if there is none.
    std::optional<std::string> difference(const NamedState& other) const;

    /// The paths, such as "things.records.item.count", of the fields that hold values which no `read` has taken.
    std::vector<std::string> unread() const;

    // For migrations. A path is names joined by dots. These do nothing if it leads nowhere, as it does for the items of
    // a list that was empty.

    /// Forgets a field, with all that is under it.
    void drop(std::string_view path);
    /// Gives a field, with all that is under it, a path that is not yet in use.
    void move(std::string_view from, std::string_view to);

    /// Gives the field `to`, which may be the same, a number for each of those in `from`.
    void derive(std::string_view from, std::string_view to, const std::function<std::int64_t(std::int64_t)>& convert);

    struct Field {
        std::string name{};
        std::span<const std::byte> column{};
        std::vector<Field> fields{};
        std::shared_ptr<const Bytes> derived_column{}; ///< what `column` views, if it is not the saved bytes
        mutable std::size_t bytes_read = 0;            ///< of its column, by the read that got farthest

        const Field* find(std::string_view wanted) const;
    };

private:
    Field top_;
    std::size_t size_;
};

} // namespace croft
