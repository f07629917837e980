#include "direct_control.hpp"

namespace croft {
namespace {

/// It goes no farther ahead of the world's word than this many cells, nor for longer than this without a key.
constexpr int longest_lead = 4;
constexpr float trusted_seconds = 0.9F;
constexpr const char* no_choice = "nothing";

Keys choices_of(const OrderForm& form) {
    Keys choices{no_choice};
    for (const OrderForm::Blank& blank : form.blanks) {
        if (blank.type == OrderForm::Blank::Type::kind) {
            choices.append_range(blank.choices);
        }
    }
    return choices;
}

} // namespace

void DirectControl::take_over(ThingId pawn) {
    const SeenCreature* self = game_.scene.creature(pawn);
    if (self == nullptr) {
        game_.follows = true;
        return;
    }
    game_.give(game_.controls().walk, {.pawns = {pawn}, .cell = self->cell});
    game_.select_worker(pawn);
    game_.controlled = pawn;
    game_.camera.zoom = std::max(game_.camera.zoom, em(2.5F));
    drawn_ = *self;
    foreseen_.reset();
}

void DirectControl::let_go() {
    game_.give(game_.controls().let_go, {.pawns = {game_.controlled}});
    game_.controlled = {};
}

bool DirectControl::can_step(const SeenCreature& self, Cell from, Cell by) const {
    const Content& content = game_.scene.content();
    const auto is_open = [&](Cell cell) {
        const SeenCell* seen = game_.scene.at(cell);
        return seen != nullptr && (content[seen->terrain].terrain.ways & bit(content[self.kind].way)) != 0 &&
               (seen->barrier == Barrier::none || seen->barrier == Barrier::door);
    };
    return by != Cell{} && is_open(from + by) && is_open(from + Cell{by.x, 0}) && is_open(from + Cell{0, by.y});
}

/// The world's answer to a step comes a round trip late. So the pawn is drawn walking to where it has been told to go,
/// and its next order is sent when that step should have ended. If the keys stop, the world's word stands again.
void DirectControl::walk() {
    Scene& scene = game_.scene;
    SeenCreature* self = scene.creature(game_.controlled);
    if (self == nullptr) {
        if (scene.inspection.id != game_.controlled) {
            game_.controlled = {};
        }
        return;
    }
    const Cell keys = game_.direction();
    const float cells_a_second = 20 * static_cast<float>(std::clamp<std::int64_t>(game_.speed(), 1, 3)) /
                                 static_cast<float>(scene.content()[self->kind].ticks_per_cell);
    const Cell from = foreseen_.value_or(self->cell);
    for (const Cell by : {keys, Cell{keys.x, 0}, Cell{0, keys.y}}) {
        const Cell to = from + by;
        if (game_.seconds >= next_step_ && !game_.is_paused() && can_step(*self, from, by) &&
            steps_between(to, self->cell) <= longest_lead) {
            int cost = scene.content()[scene.at(to)->terrain].terrain.cost;
            scene.each_over(Area::of(to), [&](const SeenThing& thing, Cell) {
                cost += scene.content()[thing.kind].cover.extra_cost;
            });
            foreseen_ = to;
            next_step_ = game_.seconds + std::hypot(static_cast<float>(by.x), static_cast<float>(by.y)) *
                                             static_cast<float>(cost) / normal_cost / cells_a_second;
            game_.give(game_.controls().walk, {.pawns = {self->id}, .cell = to});
        }
    }
    if (game_.seconds > next_step_ + trusted_seconds) {
        foreseen_.reset();
    }
    drawn_.doing = self->doing;
    glide(drawn_, foreseen_.value_or(self->cell), ImGui::GetIO().DeltaTime * cells_a_second);
    self->x = drawn_.x;
    self->y = drawn_.y;
    self->faces_left = drawn_.faces_left;
}

void DirectControl::work() {
    const SeenCreature* self = game_.scene.creature(game_.controlled);
    if (self == nullptr) {
        return;
    }
    show_bar(*self);
    const Presentation::Controls& controls = game_.controls();
    Look& look = game_.session.look;
    const Cell aim = look.cursor.value_or(self->cell);
    Gesture gesture{.pawns = {self->id}, .cell = aim};
    game_.painter.frame(Area::of(aim), 1 / game_.camera.zoom, Rgba::of(0xffffff, 0.6F));
    if (const OrderForm* reach = game_.form(controls.reach)) {
        look.preview = concat("{ ", gesture.as_order(*reach), " }");
    }
    if (const auto target = game_.scene.preview.target) {
        game_.painter.frame(Point::of(*target), {0.85F, 0.85F}, 3 / game_.camera.zoom, Rgba::hue(5));
        label_at(game_.camera.to_screen(Point::of(*target) + Point{0, -0.7F}), game_.keys.name_of("reach"),
                 Rgba::hue(5), 1);
    }
    if (game_.keys.pressed("reach")) {
        game_.give(controls.reach, gesture);
    }
    if (game_.pointer && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        game_.give(controls.right_click, gesture);
    }
    if (!look.cursor) {
        return;
    }
    gesture.kind = kind_for_clicks_;
    show_aim(*self, gesture);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        foreseen_.reset();
        game_.give(controls.click, gesture);
    }
}

void DirectControl::show_aim(const SeenCreature& self, const Gesture& click) {
    if (const OrderForm* form = game_.form(game_.controls().click)) {
        game_.session.look.aim = concat("{ ", click.as_order(*form), " }");
    }
    if (const std::string does = game_.scene.text(FigureNames::aim); !does.empty() && ImGui::BeginTooltip()) {
        ImGui::TextUnformatted(as_title(phrase_for_players(game_.presentation(), does, self.name)).c_str());
        ImGui::EndTooltip();
    }
}

void DirectControl::show_picker(const SeenCreature& self, const std::string& name, const Presentation::Picker& picker) {
    const OrderForm* source = game_.form(picker.kinds_of);
    if (source == nullptr) {
        return;
    }
    std::string& kind = picked_.try_emplace(name, no_choice).first->second;
    const bool changed = choose(as_title(name).c_str(), kind, choices_of(*source));
    ImGui::SameLine();
    if (!changed) {
        return;
    }
    if (picker.order.empty()) {
        kind_for_clicks_ = kind != no_choice ? kind : "";
    } else if (kind != no_choice) {
        game_.give(picker.order, {.pawns = {self.id}, .kind = kind, .number = picker.number});
    } else {
        // The order needs a kind even when it asks for none of it.
        game_.give(picker.order, {.pawns = {self.id}, .kind = game_.scene.content()[self.kind].name, .number = 0});
    }
}

void DirectControl::show_bar(const SeenCreature& self) {
    const Presentation& presentation = game_.scene.presentation();
    begin_panel("direct control", {0.5F, 1}, {0.5F, 0.5F}, 33);
    say(gold, "You are " + (self.name.empty() ? "a " + presentation.game.person : self.name));
    say(filled_in(presentation.controls.help.empty() ? "{up} {left} {down} {right} walk." : presentation.controls.help,
                  game_.keys.names()));
    for (const auto& [name, picker] : presentation.pickers) {
        show_picker(self, name, picker);
    }
    if (button("Let go")) {
        let_go();
    }
    tooltip(game_.with_key("Back to work", "take_over"));
    ImGui::End();
}

} // namespace croft
