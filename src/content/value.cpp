#include <croft/content/value.hpp>
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>

#include <algorithm>

namespace croft {
namespace {

std::string with_one_decimal(std::int64_t tenths) {
    return concat(tenths / 10, ".", tenths % 10);
}

} // namespace

Error Value::error(std::string cause) const {
    return {.cause = std::move(cause), .file = file_ ? *file_ : "", .line = line_};
}

std::string Value::shown() const {
    if (type_ == Type::text) {
        return in_quotes(text_);
    }
    if (!is_table() && !is_list()) {
        return text_;
    }
    std::string inside;
    for (const Value& part : parts_) {
        if (inside.size() > 60) {
            inside += ", ...";
            break;
        }
        inside += concat(inside.empty() ? "" : ", ", is_table() ? printable(part.key_.substr(0, 60)) + " = " : "",
                         part.shown());
    }
    return is_table() ? concat("{ ", inside, " }") : concat("[", inside, "]");
}

std::string toml_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (const auto code = static_cast<unsigned char>(letter);
            code < 0x20 || code == 0x7f || letter == '"' || letter == '\\') {
            quoted += {'\\', 'u', '0', '0', "0123456789abcdef"[code / 16], "0123456789abcdef"[code % 16]};
        } else {
            quoted += letter;
        }
    }
    return quoted + '"';
}

std::string Value::as_toml() const {
    if (!is_table() && !is_list()) {
        return type_ == Type::text ? toml_text(text_) : text_;
    }
    std::string inside;
    for (const Value& part : parts_) {
        inside += concat(inside.empty() ? "" : ",", is_table() ? toml_text(part.key_) + "=" : "", part.as_toml());
    }
    return is_table() ? concat("{", inside, "}") : concat("[", inside, "]");
}

void Value::expected(std::string_view what) const {
    fail(concat(in_quotes(key_), " must be ", what, ", not ", shown()));
}

std::int64_t Value::integer(std::int64_t low, std::int64_t high) const {
    if (type_ != Type::integer || number_ < low || number_ > high) {
        expected(concat("a whole number from ", low, " to ", high));
    }
    return number_;
}

int Value::tenths(int low, int high) const {
    const std::int64_t scaled = type_ == Type::integer ? std::clamp<std::int64_t>(number_, -1, high) * 10 : number_;
    if ((type_ != Type::integer && type_ != Type::tenths) || scaled < low || scaled > high) {
        expected(concat("from ", with_one_decimal(low), " to ", with_one_decimal(high), " with at most one decimal"));
    }
    return static_cast<int>(scaled);
}

bool Value::boolean() const {
    if (type_ != Type::boolean) {
        expected("true or false");
    }
    return number_ != 0;
}

const std::string& Value::text() const {
    if (type_ != Type::text) {
        expected("text in quotes");
    }
    return text_;
}

std::string Value::name() const {
    return folded(text());
}

std::size_t Value::choice(std::string_view what, const Keys& choices) const {
    const auto found = std::ranges::find(choices, name());
    if (found == choices.end()) {
        fail(unknown_name(what, name(), choices));
    }
    return found - choices.begin();
}

std::vector<int> Value::coordinates(std::size_t count, std::string_view what) const {
    std::vector<int> numbers;
    for (std::size_t i = 0; is_list() && parts_.size() == count && i < count; ++i) {
        if (parts_[i].type_ == Type::integer && parts_[i].number_ >= -(1 << 30) && parts_[i].number_ < 1 << 30) {
            numbers.push_back(static_cast<int>(parts_[i].number_));
        }
    }
    if (numbers.size() != count) {
        expected(concat(what, " in whole numbers up to ", max_map_side));
    }
    return numbers;
}

Cell Value::cell() const {
    const auto numbers = coordinates(2, "[x, y]");
    return {numbers[0], numbers[1]};
}

Area Value::area() const {
    const auto numbers = coordinates(4, "[x0, y0, x1, y1]");
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

std::span<const Value> Value::list() const {
    if (!is_list()) {
        expected("a list");
    }
    return parts_;
}

std::span<const Value> Value::members() const {
    if (!is_table()) {
        expected("a table");
    }
    return parts_;
}

const Value* Value::find(std::string_view key) const {
    const auto table = members();
    const auto found = std::ranges::lower_bound(table, key, {}, &Value::key_);
    return found != table.end() && found->key_ == key ? &*found : nullptr;
}

const Value& Value::at(std::string_view key) const {
    const Value* member = find(key);
    if (member == nullptr) {
        fail(concat(key_.empty() ? "the file" : in_quotes(key_), " needs the key ", in_quotes(key)));
    }
    return *member;
}

int Value::number_or(std::string_view key, int absent, int low, int high) const {
    const Value* member = find(key);
    return member != nullptr ? member->number(low, high) : absent;
}

bool Value::flag(std::string_view key) const {
    const Value* member = find(key);
    return member != nullptr && member->boolean();
}

const Value& Value::allow(const Keys& keys) const {
    for (const Value& member : members()) {
        if (!std::ranges::contains(keys, member.key_)) {
            member.fail(unknown_name("key", member.key_, keys));
        }
    }
    return *this;
}

void Value::put(std::string_view key, Value member) {
    take(key);
    member.key_ = key;
    const auto place = std::ranges::lower_bound(parts_, key, {}, &Value::key_);
    parts_.insert(place, std::move(member));
}

Value Value::take_if(const std::function<bool(const Value&)>& wanted) {
    if (!is_table() && !is_list()) {
        expected("a table");
    }
    std::vector<Value> all = std::exchange(parts_, {});
    Value taken = *this;
    for (Value& part : all) {
        Value& keeper = wanted(part) ? taken : *this;
        keeper.parts_.push_back(std::move(part));
    }
    return taken;
}

void Value::overlay(const Value& top, int depth) {
    std::vector<Value> merged;
    auto below = parts_.begin();
    for (const Value& member : top.members()) {
        for (; below != parts_.end() && below->key_ < member.key_; ++below) {
            merged.push_back(std::move(*below));
        }
        const bool both = below != parts_.end() && below->key_ == member.key_;
        if (both && depth > 1 && below->is_table() && !member.is_false()) {
            merged.push_back(std::move(*below));
            merged.back().overlay(member, depth - 1);
        } else {
            merged.push_back(member);
        }
        if (both) {
            ++below;
        }
    }
    std::move(below, parts_.end(), std::back_inserter(merged));
    parts_ = std::move(merged);
    key_ = top.key_;
    file_ = top.file_;
    line_ = top.line_;
}

void Value::set(const Value& top) {
    if (!top.is_table() || !(is_table() || is_list())) {
        const std::string key = key_;
        *this = top;
        key_ = key;
        return;
    }
    for (const Value& member : top.parts_) {
        auto part = std::ranges::lower_bound(parts_, member.key_, {}, &Value::key_);
        if (is_list()) {
            const auto place = whole_number(member.key_);
            if (!place || *place >= parts_.size()) {
                member.fail(concat(in_quotes(key_), " is a list of ", parts_.size(), ", numbered from 0, and has no ",
                                   in_quotes(member.key_)));
            }
            part = parts_.begin() + static_cast<std::ptrdiff_t>(*place);
        } else if (part == parts_.end() || part->key_ != member.key_) {
            part = parts_.insert(part, member);
        }
        part->set(member);
    }
}

Value Value::take(std::string_view key) {
    const Value* member = find(key);
    if (member == nullptr) {
        return {};
    }
    const auto place = parts_.begin() + (member - parts_.data());
    Value taken = std::move(*place);
    parts_.erase(place);
    return taken;
}

void Value::visit_meaning(Visitor& visit) const {
    auto type = type_;
    auto key = key_;
    auto number = type_ == Type::text ? 0 : number_;
    auto text = type_ == Type::text ? folded(text_) : "";
    visit("type", type);
    visit("key", key);
    visit("number", number);
    visit("text", text);
    visit.count(parts_.size());
    for (const Value& part : parts_) {
        part.visit_meaning(visit);
    }
}

} // namespace croft
