// Reading a record from TOML, and checking one that may have come from anywhere.
#include <croft/world/schema.hpp>

namespace croft {
namespace {

constexpr std::size_t longest_text = 200;

/// A table may give the field "area" as one cell, under "at".
bool takes_at(const SchemaField& field) {
    return field.type == FieldType::area && field.name == "area" && !field.optional;
}

std::vector<KindId> read_kinds(const Value& value, const Content& content) {
    std::vector<KindId> kinds;
    for (const Value& name : value.one_or_more()) {
        kinds.push_back(content.kind_of(name));
    }
    if (kinds.empty()) {
        value.fail(concat(in_quotes(value.key()), " is an empty list; name a kind, or leave the key out"));
    }
    std::ranges::sort(kinds);
    kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
    return kinds;
}

Keys read_names(const Value& value) {
    Keys names;
    for (const Value& name : value.one_or_more()) {
        names.push_back(name.name());
    }
    return names;
}

FieldValue read_field(FieldType type, const Value& value, const Content& content, Cell origin) {
    switch (type) {
    case FieldType::area:
        return value.area().moved(origin);
    case FieldType::cell:
        return origin + value.cell();
    case FieldType::kind:
        return content.kind_of(value);
    case FieldType::kinds:
        return read_kinds(value, content);
    case FieldType::name:
        return value.name();
    case FieldType::names:
        return read_names(value);
    case FieldType::label:
        return Label{std::string(trimmed(value.text()))};
    case FieldType::number:
        return value.number(-max_ticks, max_ticks);
    case FieldType::flag:
        return value.boolean();
    case FieldType::tick:
        return value.integer(0, max_ticks);
    case FieldType::thing:
        break;
    }
    value.fail(concat(in_quotes(value.key()), " is a thing in a running world, which a file cannot give"));
}

/// Says what is wrong with one field's value. The text is empty if nothing is.
struct FaultFinder {
    const SchemaField& field;
    const Content& content;
    Size size;

    std::string operator()(Cell cell) const {
        return size.contains(cell) ? "" : off_the_map(concat("the cell ", cell));
    }

    std::string operator()(Area area) const {
        if (area.min == area.max) {
            return (*this)(area.min);
        }
        if (!size.contains(area.min) || !size.contains(area.max)) {
            return off_the_map(concat("part of the area ", area));
        }
        if (area.empty()) {
            return concat("the area ", area, " is back to front: it is [x0, y0, x1, y1], top left corner first");
        }
        return "";
    }

    std::string operator()(KindId kind) const {
        if (kind.index >= content.kinds().size()) {
            return concat(in_quotes(field.name), " is no kind of thing");
        }
        return unless_chosen(content[kind].name);
    }

    std::string operator()(const std::string& text) const {
        if (text.empty() || text.size() > longest_text) {
            return concat(in_quotes(field.name), " must be 1 to ", longest_text, " letters, unlike ", in_quotes(text));
        }
        if (printable(text) != text) {
            return concat(in_quotes(field.name), " must be UTF-8 with no control characters, unlike ", in_quotes(text));
        }
        return unless_chosen(text);
    }

    std::string operator()(const Label& label) const { return (*this)(label.text); }

    std::string operator()(int number) const {
        return outside(field.name, number, field.least, field.most).value_or(Objection{}).cause;
    }

    template <class T>
    std::string operator()(const std::vector<T>& items) const {
        for (const T& item : items) {
            if (std::string fault = (*this)(item); !fault.empty()) {
                return fault;
            }
        }
        return "";
    }

    /// Any flag, tick or thing will do.
    std::string operator()(const auto& /*value*/) const { return ""; }

    std::string off_the_map(const std::string& what) const {
        return concat(what, " is off the map, which runs from [0, 0] to ", size.area().max);
    }

    std::string unless_chosen(const std::string& name) const {
        if (field.choices.empty() || std::ranges::contains(field.choices, folded(name))) {
            return "";
        }
        return unknown_name(field.name, name, field.choices);
    }
};

} // namespace

std::optional<Objection> outside(std::string_view key, int value, int low, int high) {
    if (value >= low && value <= high) {
        return std::nullopt;
    }
    return Objection{std::string(key), concat(in_quotes(key), " must be from ", low, " to ", high, ", not ", value)};
}

void SchemaRecord::read(const Value& table, const Content& content, Keys others, Cell origin) {
    const std::vector<SchemaField>& all = schema().fields;
    const bool has_own_at = std::ranges::contains(all, "at", &SchemaField::name);
    for (const SchemaField& field : all) {
        others.push_back(field.name);
        if (takes_at(field) && !has_own_at) {
            others.emplace_back("at");
        }
    }
    table.allow(others);
    for (std::size_t place = 0; place < all.size(); ++place) {
        const SchemaField& field = all[place];
        const bool is_given = table.find(field.name) != nullptr;
        if (const Value* at = table.find("at"); at != nullptr && takes_at(field) && !(has_own_at && is_given)) {
            if (is_given) {
                at->fail(R"(give "at" or "area", not both)");
            }
            values_[place] = Area::of(origin + at->cell());
        } else if (is_given || field.required) {
            values_[place] = read_field(field.type, table.at(field.name), content, origin);
        }
    }
}

std::optional<Objection> SchemaRecord::check(const Content& content, Size size) const {
    for (std::size_t place = 0; place < values_.size(); ++place) {
        const SchemaField& field = schema_->fields[place];
        if (std::string fault = std::visit(FaultFinder{field, content, size}, values_[place]); !fault.empty()) {
            return Objection{field.name, std::move(fault)};
        }
    }
    return std::nullopt;
}

} // namespace croft
