#include "order_draft.hpp"

#include <imgui_stdlib.h>

namespace croft {
namespace {

using BlankType = OrderForm::Blank::Type;

/// What a letter of a map's rows stands for, or else the name itself.
std::string meaning_of(const std::string& name, const Content& content) {
    const auto meaning = name.size() == 1 ? content.lettered(name[0]) : Content::Lettered{};
    if (meaning.kind) {
        return content[meaning.kind].name;
    }
    return meaning.terrain ? content[meaning.terrain].name : name;
}

} // namespace

OrderDraft::OrderDraft(const Game& game, const OrderForm& form) : game_(&game), form_(&form) {
    for (const OrderForm::Blank& blank : form.blanks) {
        Answer& answer = answers_.emplace_back(Answer{.number = blank.optional ? 10 : blank.usual});
        if (!blank.choices.empty()) {
            const auto usual = std::ranges::find_first_of(blank.choices, game.presentation().usual_choices);
            answer.text = usual != blank.choices.end() ? *usual : blank.choices.front();
        }
    }
    if (const auto turn = turn_blank()) {
        answers_[*turn].number = 0;
    }
}

std::optional<OrderDraft> OrderDraft::read(const Game& game, const std::string& order) {
    const auto draft = catch_bad_input([&] {
        const Value file = or_throw(Value::parse(concat("order = { ", order, " }"), "an order"));
        const Value& table = file.at("order");
        const OrderForm* form = game.form(table.at("do").name());
        if (form == nullptr) {
            table.fail("there is no such verb");
        }
        OrderDraft made(game, *form);
        for (std::size_t i = 0; i < form->blanks.size(); ++i) {
            if (const Value* value = table.find(form->blanks[i].name)) {
                made.take(form->blanks[i], *value, made.answers_[i]);
            }
        }
        return made;
    });
    return draft ? std::optional(*draft) : std::nullopt;
}

void OrderDraft::take(const OrderForm::Blank& blank, const Value& value, Answer& answer) {
    answer.given = !value.is_false();
    if (&blank == gesture()) {
        place_ = blank.type == BlankType::area ? value.area() : Area::of(value.cell());
    } else if (blank.type == BlankType::number) {
        answer.number = value.number(INT32_MIN, INT32_MAX);
    } else if (blank.type == BlankType::kinds) {
        for (const Value& kind : value.one_or_more()) {
            answer.kinds.insert(kind.name());
        }
    } else if (value.is_text()) {
        answer.text = value.text();
    }
}

const OrderForm::Blank* OrderDraft::gesture() const {
    const auto found = std::ranges::find_if(form_->blanks, is_aim);
    return found != form_->blanks.end() ? &*found : nullptr;
}

std::optional<std::size_t> OrderDraft::turn_blank() const {
    for (std::size_t i = 0; i < form_->blanks.size(); ++i) {
        if (form_->blanks[i].type == BlankType::number && form_->blanks[i].name == "turn" &&
            std::ranges::contains(form_->blanks, BlankType::kind, &OrderForm::Blank::type)) {
            return i;
        }
    }
    return std::nullopt;
}

void OrderDraft::turn() {
    if (const auto blank = turn_blank()) {
        answers_[*blank].number = (answers_[*blank].number + 1) % 4;
    }
}

void OrderDraft::choose(const std::string& name) {
    for (std::size_t i = 0; i < answers_.size(); ++i) {
        if (std::ranges::contains(form_->blanks[i].choices, name)) {
            answers_[i].text = name;
            return;
        }
    }
}

KindId OrderDraft::kind() const {
    const auto blank = std::ranges::find(form_->blanks, BlankType::kind, &OrderForm::Blank::type);
    return blank != form_->blanks.end() ? game_->scene.content().find(answers_[blank - form_->blanks.begin()].text)
                                        : KindId{};
}

std::optional<Footprint> OrderDraft::footprint_at(Cell cell) const {
    const Content& content = game_->scene.content();
    if (!kind() || !content[kind()].is_large()) {
        return std::nullopt;
    }
    const auto blank = turn_blank();
    const int turn = blank ? answers_[*blank].number : 0;
    Size size = content[kind()].size;
    if (turn % 2 != 0) {
        std::swap(size.width, size.height);
    }
    return Footprint{size.area().moved(cell), static_cast<std::uint8_t>(turn)};
}

bool OrderDraft::show(const Keys& only) {
    bool changed = false;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
        const OrderForm::Blank& blank = form_->blanks[i];
        if (i == turn_blank() || blank.is_pawn || (!only.empty() && !std::ranges::contains(only, blank.name))) {
            continue;
        }
        ImGui::PushID(static_cast<int>(i));
        changed = show_blank(blank, answers_[i]) || changed;
        ImGui::PopID();
    }
    return changed;
}

bool OrderDraft::show_blank(const OrderForm::Blank& blank, Answer& answer) const {
    const std::string label = as_title(phrase_for_players(game_->presentation(), blank.name));
    if (blank.type == BlankType::kind || blank.type == BlankType::kinds) {
        return show_kinds(blank, answer);
    }
    if (blank.type == BlankType::flag) {
        return ImGui::Checkbox(label.c_str(), &answer.given);
    }
    if (blank.type == BlankType::name && !blank.choices.empty()) {
        return show_names(blank, answer);
    }
    if (blank.type == BlankType::number) {
        if (blank.optional) {
            ImGui::Checkbox("##given", &answer.given);
            ImGui::SameLine();
        }
        ImGui::SetNextItemWidth(em(7));
        if (ImGui::InputInt(label.c_str(), &answer.number)) {
            answer.given = true;
        }
        // Not at each digit, as a half-typed number may mean something else.
        return ImGui::IsItemDeactivatedAfterEdit();
    }
    if ((blank.type == BlankType::name || blank.type == BlankType::label) && !blank.optional) {
        ImGui::SetNextItemWidth(em(12));
        ImGui::InputText(label.c_str(), &answer.text);
        return ImGui::IsItemDeactivatedAfterEdit();
    }
    return false;
}

Keys OrderDraft::unlocked(const OrderForm::Blank& blank) const {
    Keys choices = blank.choices;
    std::erase_if(choices, [this](const std::string& choice) { return game_->scene.is_locked(form_->verb, choice); });
    return choices;
}

bool OrderDraft::show_names(const OrderForm::Blank& blank, Answer& answer) const {
    bool changed = false;
    const Keys choices = unlocked(blank);
    for (const std::string& name : choices) {
        const std::string meaning = meaning_of(name, game_->scene.content());
        if (&name != &choices.front()) {
            flow(width_of_button(as_title(meaning)));
        }
        if (button(as_title(meaning), answer.text == name)) {
            answer.text = name;
            changed = true;
        }
        tooltip(game_->name_and_purpose(meaning));
    }
    return changed;
}

bool OrderDraft::show_kinds(const OrderForm::Blank& blank, Answer& answer) const {
    const bool several = blank.type == BlankType::kinds;
    const Keys choices = unlocked(blank);
    const float side = em(choices.size() > 12 && (several || choices.size() > 30) ? 1.6F : 2.4F);
    bool changed = false;
    for (const std::string& name : choices) {
        const Point corner = next_corner();
        if (tile(name, {side, side}, several ? answer.kinds.contains(name) : answer.text == name)) {
            answer.text = name;
            if (answer.kinds.erase(name) == 0) {
                answer.kinds.insert(name);
            }
            changed = true;
        }
        tooltip(game_->name_and_purpose(name));
        if (const KindId kind = game_->scene.content().find(name)) {
            game_->draw_portrait(kind, {}, corner, side);
        }
        flow(&name != &choices.back() ? side : em(8));
    }
    if (several && !answer.kinds.empty()) {
        if (button("Invert")) {
            std::set<std::string> others(blank.choices.begin(), blank.choices.end());
            std::erase_if(others, [&](const std::string& name) { return answer.kinds.contains(name); });
            answer.kinds = std::move(others);
            changed = true;
        }
        tooltip("Choose all the others instead");
        flow(em(8));
    }
    const std::string some = answer.kinds.empty() ? "everything" : counted(std::ssize(answer.kinds), "kind");
    say(several ? concat(as_title(blank.name), " ", some) : game_->name_and_purpose(answer.text));
    return changed;
}

std::string OrderDraft::as_order(Area area) const {
    std::string keys = "do = " + toml_text(form_->verb);
    for (std::size_t i = 0; i < answers_.size(); ++i) {
        const OrderForm::Blank& blank = form_->blanks[i];
        const Answer& answer = answers_[i];
        std::string value;
        if (&blank == gesture()) {
            value = blank.type == BlankType::area ? to_text(area) : to_text(area.min);
        } else if (blank.is_pawn && !game_->group.empty()) {
            value = pawns_as_toml(blank, game_->group);
        } else if (i == turn_blank()) {
            value = can_turn() ? to_text(answer.number) : "";
        } else if (blank.type == BlankType::kinds && !answer.kinds.empty()) {
            value = "[";
            for (const std::string& kind : answer.kinds) {
                value += toml_text(kind) + ",";
            }
            value += "]";
        } else if (blank.type == BlankType::number && (answer.given || !blank.optional)) {
            value = to_text(answer.number);
        } else if (blank.type == BlankType::flag && answer.given) {
            value = "true";
        } else if (blank.type == BlankType::kind ||
                   ((blank.type == BlankType::name || blank.type == BlankType::label) && !answer.text.empty())) {
            value = toml_text(answer.text);
        }
        if (!value.empty()) {
            keys += concat(", ", toml_text(blank.name), " = ", value);
        }
    }
    return keys;
}

} // namespace croft
