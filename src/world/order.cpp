#include <croft/world/order_form.hpp>

namespace croft {

Area OrderReader::area(std::string_view key) const {
    const Value* at = key == "area" ? table_.find("at") : nullptr;
    if (at != nullptr && table_.find(key) != nullptr) {
        at->fail("give \"at\" or \"area\", not both");
    }
    return (at != nullptr ? Area::of(at->cell()) : table_.at(key).area()).moved(origin_);
}

void OrderReader::convert(const Value& value, std::vector<KindId>& field) const {
    for (const Value& name : value.one_or_more()) {
        field.push_back(content_.kind_of(name));
    }
    if (field.empty()) {
        value.fail(concat(in_quotes(value.key()), " is an empty list; name a kind, or leave the key out"));
    }
    std::ranges::sort(field);
    field.erase(std::ranges::unique(field).begin(), field.end());
}

void OrderReader::convert(const Value& value, Keys& field) {
    for (const Value& name : value.one_or_more()) {
        field.push_back(name.name());
    }
}

void FormMaker::try_kinds(OrderForm::Blank& blank, KindId& field) const {
    for (std::size_t kind = 0; kind < content_.kinds().size(); ++kind) {
        field = KindId::at(kind);
        const auto objection = content_[field].form != Form::site ? objects_() : Objection{blank.name};
        if (!objection || objection->key != blank.name) {
            blank.choices.push_back(content_[field].name);
        }
    }
}

void OrderChecker::object(std::string_view key, std::string cause) {
    if (!objection_) {
        objection_ = {std::string(key), std::move(cause)};
    }
}

std::string OrderChecker::off_the_map(const std::string& what) const {
    return concat(what, " is off the map, which runs from [0, 0] to ", size_.area().max);
}

void OrderChecker::operator()(std::string_view key, Cell cell) {
    if (!size_.contains(cell)) {
        object(key, off_the_map(concat("the cell ", cell)));
    }
}

void OrderChecker::operator()(std::string_view key, Area area) {
    if (!size_.contains(area.min) || !size_.contains(area.max)) {
        object(key,
               off_the_map(area.min == area.max ? concat("the cell ", area.min) : concat("part of the area ", area)));
    } else if (area.empty()) {
        object(key, concat("the area ", area, " is back to front: it is [x0, y0, x1, y1], top left corner first"));
    }
}

void OrderChecker::operator()(std::string_view key, KindId kind) {
    if (kind.index >= content_.kinds().size()) {
        object(key, concat(in_quotes(key), " is no kind of thing"));
    }
}

void OrderChecker::operator()(std::string_view key, const std::string& text) {
    if (text.empty() || text.size() > longest_text) {
        object(key, concat(in_quotes(key), " must be 1 to ", longest_text, " letters, unlike ", in_quotes(text)));
    } else if (printable(text) != text) {
        object(key, concat(in_quotes(key), " must be UTF-8 with no control characters, unlike ", in_quotes(text)));
    }
}

} // namespace croft
