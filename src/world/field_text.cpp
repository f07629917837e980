#include "field_text.hpp"

#include <croft/core/text.hpp>

namespace croft {
namespace {

class FieldLister final : public Visitor {
public:
    FieldLister() : Visitor(false) {}
    std::string text;

private:
    static constexpr std::size_t longest = 300;

    /// The visitor's own names for what is inside an optional or a list tell a reader nothing.
    static bool is_worth_showing(std::string_view name) { return name != "value" && name != "item"; }

    void add(std::string_view name, const std::string& value) {
        if (text.size() >= longest) {
            return;
        }
        if (!text.empty()) {
            text += ", ";
        }
        for (const std::string_view part : path_) {
            if (is_worth_showing(part)) {
                text += concat(part, ".");
            }
        }
        if (is_worth_showing(name)) {
            text += concat(name, " ");
        }
        text += value;
    }
    void number(std::string_view name, std::int64_t& value) override {
        // As in a dump, a cell's level is given only where it is not the ground.
        const bool is_ground = name == "z" && value == 0;
        if (name != "length" && name != "present" && !is_ground) {
            add(name, to_text(value));
        }
    }
    void block(std::span<std::byte> bytes) override {
        add("value", in_quotes({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    }
    void open(std::string_view name) override { path_.push_back(name); }
    void close() override { path_.pop_back(); }

    std::vector<std::string_view> path_;
};

} // namespace

std::string fields_as_text(const Visit& visit) {
    FieldLister lister;
    visit(lister);
    return lister.text;
}

} // namespace croft
