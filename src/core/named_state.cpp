// A field is its name, its column, and its own fields, each after its length. A column of numbers holds the change from
// each to the next, which packs well.
#include "same_name.hpp"
#include "varint.hpp"

#include <croft/core/named_state.hpp>
#include <croft/core/text.hpp>

#include <deque>
#include <iterator>

namespace croft {
namespace {

using Field = NamedState::Field;

constexpr int deepest_field = 48;
constexpr std::size_t most_fields = 20'000;
constexpr std::size_t piece_bytes = std::size_t{1} << 19;

std::int64_t plus(std::int64_t a, std::uint64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + b);
}

/// Follows a visit through the tree of the fields that it names.
class TreeVisitor : public Visitor {
protected:
    struct Node {
        std::string name;
        Node* parent = nullptr;
        std::vector<Node*> children;
        Node* latest = nullptr;   ///< the child that was named last
        Node* follower = nullptr; ///< the sibling that was named after this one, last time
        std::int64_t last = 0;
        Pieces packed; ///< the start of its column, which had `packed_length` bytes
        std::int64_t packed_length = 0;
        Bytes written; ///< the rest
        const Field* stored = nullptr;
        std::span<const std::byte> unread;
    };

    TreeVisitor(bool loading, const Field* top) : Visitor(loading), at_(&nodes_.emplace_back(Node{.stored = top})) {}

    /// The items of a list name the same fields in the same order, so the order of last time is nearly always right.
    [[gnu::always_inline]] Node& child(std::string_view name) {
        Node& parent = *at_;
        if (parent.latest != nullptr) [[likely]] {
            Node& guess = *parent.latest->follower;
            if (is_same_name(guess.name, name)) [[likely]] {
                parent.latest = &guess;
                return guess;
            }
        }
        return unexpected_child(name);
    }
    [[gnu::noinline]] Node& unexpected_child(std::string_view name) {
        Node& parent = *at_;
        const auto known =
            std::ranges::find_if(parent.children, [&](const Node* each) { return is_same_name(each->name, name); });
        Node& found = known != parent.children.end() ? **known : add_child(parent, name);
        if (parent.latest != nullptr) {
            parent.latest->follower = &found;
        }
        parent.latest = &found;
        return found;
    }
    Node& add_child(Node& parent, std::string_view name) {
        const Field* stored = parent.stored != nullptr ? parent.stored->find(name) : nullptr;
        Node& added = nodes_.emplace_back(Node{.name = std::string(name), .parent = &parent, .stored = stored});
        if (stored != nullptr) {
            added.unread = stored->column;
        }
        added.follower = &added;
        parent.children.push_back(&added);
        return added;
    }
    void open(std::string_view name) override { at_ = &child(name); }
    void close() override { at_ = at_->parent; }

    std::deque<Node> nodes_;
    Node* at_;
};

class NamedWriter final : public TreeVisitor {
public:
    explicit NamedWriter(const Pack& pack) : TreeVisitor(false, nullptr), pack_(pack) {}

    Pieces finish() {
        Node whole;
        if (!pack_) {
            // Growing would hold two copies at once.
            whole.written.reserve(std::ranges::fold_left(nodes_, std::size_t{0}, [](std::size_t sum, const Node& node) {
                return sum + node.written.size() + node.name.size() + 24;
            }));
        }
        put(whole, nodes_.front());
        if (pack_) {
            pack_rest(whole);
        } else {
            whole.packed.push_back(std::move(whole.written));
        }
        return std::move(whole.packed);
    }

private:
    void put(Node& whole, Node& node) const {
        put_number(whole.written, std::ssize(node.name));
        whole.written.append_range(std::as_bytes(std::span(node.name)));
        put_number(whole.written, node.packed_length + std::ssize(node.written));
        if (node.packed_length > 0) {
            pack_rest(whole);
            std::ranges::move(node.packed, std::back_inserter(whole.packed));
        }
        whole.written.append_range(std::exchange(node.written, {}));
        put_number(whole.written, std::ssize(node.children));
        for (Node* each : node.children) {
            put(whole, *each);
        }
    }

    void pack_rest(Node& node) const {
        node.packed.push_back(pack_(node.written));
        node.packed_length += std::ssize(node.written);
        node.written.clear();
    }
    void pack_if_long(Node& node) const {
        if (node.written.size() >= piece_bytes && pack_) {
            pack_rest(node);
        }
    }

    void number(std::string_view name, std::int64_t& value) override {
        Node& node = child(name);
        put_number(node.written, plus(value, 0 - static_cast<std::uint64_t>(std::exchange(node.last, value))));
        pack_if_long(node);
    }
    void block(std::span<std::byte> bytes) override {
        at_->written.append_range(bytes);
        pack_if_long(*at_);
    }

    const Pack& pack_;
};

class NamedReader final : public TreeVisitor {
public:
    NamedReader(const Field& top, std::size_t size) : TreeVisitor(true, &top), items_left_(size) {}

    void note_what_was_read() const {
        for (const Node& node : nodes_) {
            if (node.stored != nullptr) {
                node.stored->bytes_read =
                    std::max(node.stored->bytes_read, node.stored->column.size() - node.unread.size());
            }
        }
    }

private:
    void number(std::string_view name, std::int64_t& value) override {
        if (Node& node = child(name); node.stored != nullptr) {
            value = node.last = plus(node.last, take_number(node.unread));
        }
    }
    void block(std::span<std::byte> bytes) override {
        if (at_->stored != nullptr) {
            std::ranges::copy(take_bytes(at_->unread, bytes.size()), bytes.begin());
        }
    }
    /// Every item that was written took a byte somewhere.
    void admit(std::size_t items) override {
        if (child("length").stored != nullptr) {
            require(items <= items_left_, "saved state is cut short");
            items_left_ -= items;
        }
    }

    std::size_t items_left_;
};

Field parse_field(std::span<const std::byte>& rest, int depth, std::size_t& fields_left) {
    const auto name = take_bytes(rest, take_number(rest));
    Field field{{reinterpret_cast<const char*>(name.data()), name.size()}, take_bytes(rest, take_number(rest))};
    const auto count = static_cast<std::size_t>(take_number(rest));
    require(depth < deepest_field && count <= fields_left, "saved state has too many fields");
    fields_left -= count;
    for (std::size_t i = 0; i < count; ++i) {
        field.fields.push_back(parse_field(rest, depth + 1, fields_left));
    }
    return field;
}

std::optional<std::string> column_difference(const Field& a, const Field& b, const std::string& path) {
    if (std::ranges::equal(a.column, b.column)) {
        return std::nullopt;
    }
    if (!a.fields.empty() || !b.fields.empty()) {
        return concat(path, ", at byte ", std::ranges::mismatch(a.column, b.column).in1 - a.column.begin());
    }
    std::array rest{a.column, b.column};
    std::array<std::int64_t, 2> values{};
    for (std::int64_t place = 0;; ++place) {
        std::array<std::string, 2> shown{"nothing", "nothing"};
        for (const int side : {0, 1}) {
            if (!rest[side].empty()) {
                shown[side] = to_text(values[side] = plus(values[side], take_number(rest[side])));
            }
        }
        if (shown[0] != shown[1] || (rest[0].empty() && rest[1].empty())) {
            return concat(path, ", value ", place, ": ", shown[0], " against ", shown[1]);
        }
    }
}

std::optional<std::string> field_difference(const Field& a, const Field& b, const std::string& path) {
    auto found = column_difference(a, b, path);
    const Field none;
    for (const Field* side : {&a, &b}) {
        for (auto field = side->fields.begin(); !found && field != side->fields.end(); ++field) {
            const Field* in_a = a.find(field->name);
            const Field* in_b = b.find(field->name);
            if (side == &a || in_a == nullptr) {
                found = field_difference(in_a != nullptr ? *in_a : none, in_b != nullptr ? *in_b : none,
                                         concat(path, path.empty() ? "" : ".", field->name));
            }
        }
    }
    return found;
}

void list_unread(const Field& field, const std::string& path, std::vector<std::string>& paths) {
    if (field.bytes_read < field.column.size()) {
        paths.push_back(printable(path));
    }
    for (const Field& inner : field.fields) {
        list_unread(inner, concat(path, path.empty() ? "" : ".", inner.name), paths);
    }
}

/// Takes a field out of the tree.
std::optional<Field> extract(Field& parent, std::string_view path) {
    const std::size_t dot = path.find('.');
    const auto found = std::ranges::find(parent.fields, path.substr(0, dot), &Field::name);
    if (found == parent.fields.end()) {
        return std::nullopt;
    }
    if (dot != std::string_view::npos) {
        return extract(*found, path.substr(dot + 1));
    }
    Field taken = std::move(*found);
    parent.fields.erase(found);
    return taken;
}

void insert(Field& parent, std::string_view path, Field field) {
    const std::size_t dot = path.find('.');
    const std::string_view name = path.substr(0, dot);
    auto found = std::ranges::find(parent.fields, name, &Field::name);
    if (dot == std::string_view::npos) {
        require(found == parent.fields.end(), "a saved field is in the way of one that is moved");
        field.name = name;
        parent.fields.push_back(std::move(field));
        return;
    }
    if (found == parent.fields.end()) {
        found = parent.fields.insert(found, Field{std::string(name)});
    }
    insert(*found, path.substr(dot + 1), std::move(field));
}

} // namespace

Bytes write_named(const Visit& visit, const Pack& pack) {
    return joined(write_named_pieces(visit, pack));
}

Pieces write_named_pieces(const Visit& visit, const Pack& pack) {
    NamedWriter writer(pack);
    visit(writer);
    return writer.finish();
}

const Field* NamedState::Field::find(std::string_view wanted) const {
    const auto found = std::ranges::find(fields, wanted, &Field::name);
    return found != fields.end() ? &*found : nullptr;
}

NamedState::NamedState(std::span<const std::byte> bytes) : size_(bytes.size()) {
    std::size_t fields_left = most_fields;
    top_ = parse_field(bytes, 0, fields_left);
    require(bytes.empty(), "saved state has bytes after its end");
}

void NamedState::read(const Visit& visit) const {
    NamedReader reader(top_, size_);
    visit(reader);
    reader.note_what_was_read();
}

std::vector<std::string> NamedState::unread() const {
    std::vector<std::string> paths;
    list_unread(top_, "", paths);
    return paths;
}

void NamedState::drop(std::string_view path) {
    extract(top_, path);
}

void NamedState::move(std::string_view from, std::string_view to) {
    if (auto field = extract(top_, from)) {
        insert(top_, to, std::move(*field));
    }
}

void NamedState::derive(std::string_view from, std::string_view to,
                        const std::function<std::int64_t(std::int64_t)>& convert) {
    auto source = extract(top_, from);
    if (!source) {
        return;
    }
    const auto column = std::make_shared<Bytes>();
    std::int64_t value = 0;
    std::int64_t last = 0;
    for (std::span<const std::byte> rest = source->column; !rest.empty();) {
        value = plus(value, take_number(rest));
        const std::int64_t next = convert(value);
        put_number(*column, plus(next, 0 - static_cast<std::uint64_t>(std::exchange(last, next))));
    }
    if (from != to) {
        insert(top_, from, std::move(*source));
    }
    insert(top_, to, {.column = *column, .derived_column = column});
}

std::optional<std::string> NamedState::difference(const NamedState& other) const {
    return field_difference(top_, other.top_, "");
}

} // namespace croft
