// Schemas, and holding and visiting their records. Reading and checking a record are in record_input.cpp.
#include "field_text.hpp"

#include <croft/world/schema_pool.hpp>

namespace croft {
namespace {

FieldType type_of(const FieldValue& value) {
    return static_cast<FieldType>(value.index() - 1);
}

bool is_absent(const FieldValue& value) {
    return std::holds_alternative<std::monostate>(value);
}

const FieldValue& zero_of(FieldType type) {
    static const std::array<FieldValue, std::variant_size_v<FieldValue> - 1> zeros{
        Area{}, Cell{}, KindId{}, std::vector<KindId>{}, std::string{}, Keys{}, Label{}, 0, false, Tick{0}, ThingId{}};
    return zeros.at(std::to_underlying(type));
}

/// Whether zero, or empty, is no sensible default.
bool has_no_natural_default(FieldType type) {
    using enum FieldType;
    return type == area || type == cell || type == kind || type == name || type == label;
}

/// Converts the value to the field's type if it can. It says whether the field can then hold it.
bool convert_for(const SchemaField& field, FieldValue& value) {
    if (is_absent(value)) {
        return field.optional;
    }
    if (field.type == FieldType::tick && type_of(value) == FieldType::number) {
        value = Tick{std::get<int>(value)};
    } else if (field.type == FieldType::label && type_of(value) == FieldType::name) {
        value = Label{std::get<std::string>(value)};
    }
    return type_of(value) == field.type;
}

[[noreturn]] void refuse_field(const SchemaField& field, std::string_view fault) {
    throw BadInput({concat("the field ", in_quotes(field.name), " ", fault)});
}

/// Spells out what the field leaves unsaid.
void complete(SchemaField& field) {
    if (field.name.empty()) {
        refuse_field(field, "needs a name");
    }
    if (field.type > FieldType::thing) {
        refuse_field(field, "has no such type");
    }
    if (field.least > field.most) {
        refuse_field(field, "has limits that no number is within");
    }
    if (field.is_pawn.value_or(false) && field.type != FieldType::name && field.type != FieldType::names) {
        refuse_field(field, "is for pawns, and so must be a name or a list of names");
    }
    if (is_absent(field.usual) && !field.optional) {
        field.required = field.required || has_no_natural_default(field.type);
        field.usual = zero_of(field.type);
    }
    if (!convert_for(field, field.usual)) {
        refuse_field(field, "has a default of another type");
    }
    for (std::string& choice : field.choices) {
        choice = folded(choice);
    }
}

/// Goes through a `std::optional`, so that the visitor is told just what a struct would tell it.
template <class T>
void visit_optional(Visitor& visit, std::string_view name, FieldValue& value) {
    std::optional<T> held;
    if (const T* present = std::get_if<T>(&value)) {
        held = *present;
    }
    visit(name, held);
    if (visit.loading()) {
        value = held ? detail::field_value(*held) : FieldValue{};
    }
}

} // namespace

bool SchemaField::names_pawns() const {
    return (type == FieldType::name || type == FieldType::names) && is_pawn.value_or(name == "who");
}

SchemaField detail::plain_field(std::string_view name, FieldValue usual) {
    const FieldType type = type_of(usual);
    return {
        .name = std::string(name), .type = type, .usual = std::move(usual), .required = has_no_natural_default(type)};
}

SchemaField detail::optional_field(std::string_view name, const FieldValue& sample, FieldValue usual) {
    return {.name = std::string(name), .type = type_of(sample), .optional = true, .usual = std::move(usual)};
}

SchemaRecord::SchemaRecord(Schema schema) {
    for (SchemaField& field : schema.fields) {
        complete(field);
        if (std::ranges::count(schema.fields, field.name, &SchemaField::name) > 1) {
            refuse_field(field, "is listed twice");
        }
        values_.push_back(field.usual);
    }
    schema_ = std::make_shared<const Schema>(std::move(schema));
}

const Schema& SchemaRecord::schema() const {
    static const Schema empty;
    return schema_ ? *schema_ : empty;
}

std::size_t SchemaRecord::place_of(std::string_view field) const {
    const std::vector<SchemaField>& all = schema().fields;
    const auto found = std::ranges::find(all, field, &SchemaField::name);
    require(found != all.end(), "a record has no field of that name");
    return found - all.begin();
}

const FieldValue& SchemaRecord::operator[](std::string_view field) const {
    return values_[place_of(field)];
}

SchemaRecord& SchemaRecord::set(std::string_view field, FieldValue value) {
    const std::size_t place = place_of(field);
    require(convert_for(schema_->fields[place], value), "a record's field cannot hold a value of that type");
    values_[place] = std::move(value);
    return *this;
}

void SchemaRecord::fields(Visitor& visit) {
    for (std::size_t place = 0; place < values_.size(); ++place) {
        const SchemaField& field = schema_->fields[place];
        const auto visit_as = [&]<class T>(const T& /*zero*/) {
            if constexpr (!std::is_same_v<T, std::monostate>) {
                if (field.optional) {
                    visit_optional<T>(visit, field.name, values_[place]);
                } else {
                    visit(field.name, std::get<T>(values_[place]));
                }
            }
        };
        std::visit(visit_as, zero_of(field.type));
    }
}

std::string SchemaRecord::shown() const {
    return fields_as_text([copy = *this](Visitor& visit) mutable { copy.fields(visit); });
}

Command OrderSchema::command(SchemaRecord order) const {
    return {verb, write_named([&](Visitor& visit) { order.fields(visit); })};
}

void OrderSchema::set_pawns(const Keys& names) {
    for (const std::string& name : names) {
        require(std::ranges::contains(fields, name, &SchemaField::name), "an order's pawns must be among its fields");
    }
    for (SchemaField& field : fields) {
        field.is_pawn = std::ranges::contains(names, field.name);
    }
}

SchemaPool::SchemaPool(Schema schema) : blank_(std::move(schema)), pool_(std::make_unique<Pool<SchemaRecord>>()) {}

SchemaPool::~SchemaPool() = default;

std::size_t SchemaPool::size() const {
    return pool_->size();
}

const SchemaRecord* SchemaPool::find(ThingId thing) const {
    return std::as_const(*pool_).find(thing);
}

SchemaRecord* SchemaPool::find(ThingId thing) {
    return pool_->find(thing);
}

SchemaRecord& SchemaPool::operator[](ThingId thing) {
    if (SchemaRecord* found = find(thing)) {
        return *found;
    }
    return (*pool_)[thing] = blank_;
}

void SchemaPool::erase(ThingId thing) {
    pool_->erase(thing);
}

void SchemaPool::each(const std::function<void(ThingId, const SchemaRecord&)>& use) const {
    pool_->each(use);
}

void SchemaPool::fields(Visitor& visit) {
    if (!visit.loading()) {
        pool_->fields(visit);
        return;
    }
    // A pool would load into records that have no schema.
    pool_ = std::make_unique<Pool<SchemaRecord>>();
    for (std::size_t left = visit.count(0); left > 0; --left) {
        ThingId thing;
        visit("thing", thing);
        const std::size_t size_before = size();
        require(static_cast<bool>(thing), "a component is nobody's");
        visit("value", (*this)[thing]);
        require(size() > size_before, "a component is given twice");
    }
}

} // namespace croft
