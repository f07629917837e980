#include "game.hpp"

namespace croft {
namespace {

/// It goes no farther ahead of the world's word than this many cells, nor for longer than this without a key.
constexpr int longest_lead = 4;
constexpr float trusted_seconds = 0.9F;

Keys choices_of(const Scene& scene, std::string_view verb) {
    Keys choices{"nothing"};
    const auto form = std::ranges::find(scene.welcome().forms, verb, &OrderForm::verb);
    for (const OrderForm::Blank& blank :
         form != scene.welcome().forms.end() ? std::span(form->blanks) : std::span<const OrderForm::Blank>{}) {
        choices.append_range(blank.choices);
    }
    return choices;
}

} // namespace

void Peasant::take_over(ThingId pawn) {
    const SeenCreature* self = game_.scene.creature(pawn);
    if (self == nullptr) {
        game_.follows = true;
        return;
    }
    game_.session.order(concat(R"(do = "move", who = )", who(pawn), ", to = ", self->cell));
    game_.select(pawn, true);
    game_.peasant = pawn;
    game_.camera.zoom = std::max(game_.camera.zoom, em(2.5F));
    drawn_ = *self;
    foreseen_.reset();
}

void Peasant::let_go() {
    game_.session.order(concat(R"(do = "release", who = )", who(std::exchange(game_.peasant, {}))));
}

bool Peasant::can_step(Cell from, Cell by) const {
    const auto is_open = [&](Cell cell) {
        const SeenCell* seen = game_.scene.at(cell);
        return seen != nullptr && (game_.scene.content()[seen->terrain].terrain.ways & bit(Way::colonist)) != 0 &&
               (seen->barrier == Barrier::none || seen->barrier == Barrier::door);
    };
    return by != Cell{} && is_open(from + by) && is_open(from + Cell{by.x, 0}) && is_open(from + Cell{0, by.y});
}

void Peasant::walk() {
    const Scene& scene = game_.scene;
    auto* self = const_cast<SeenCreature*>(scene.creature(game_.peasant));
    if (self == nullptr) {
        game_.peasant = scene.inspection.id == game_.peasant ? game_.peasant : ThingId{};
        return;
    }
    const auto held = [](ImGuiKey letter, ImGuiKey arrow) {
        return !ImGui::GetIO().WantTextInput && (ImGui::IsKeyDown(letter) || ImGui::IsKeyDown(arrow)) ? 1 : 0;
    };
    const Cell keys{held(ImGuiKey_D, ImGuiKey_RightArrow) - held(ImGuiKey_A, ImGuiKey_LeftArrow),
                    held(ImGuiKey_S, ImGuiKey_DownArrow) - held(ImGuiKey_W, ImGuiKey_UpArrow)};
    const float cells_a_second = 20 * static_cast<float>(std::clamp<std::int64_t>(scene.figure("speed"), 1, 3)) /
                                 static_cast<float>(scene.content()[self->kind].ticks_per_cell);
    const Cell from = foreseen_.value_or(self->cell);
    for (const Cell by : {keys, Cell{keys.x, 0}, Cell{0, keys.y}}) {
        if (game_.seconds >= next_step_ && !game_.is_paused() && can_step(from, by) &&
            steps_between(from + by, self->cell) <= longest_lead) {
            const SeenCell& ground = *scene.at(from + by);
            int cost = scene.content()[ground.terrain].terrain.cost;
            std::ranges::for_each(
                ground.things, [&](const SeenThing& thing) { cost += scene.content()[thing.kind].cover.extra_cost; });
            foreseen_ = from + by;
            next_step_ = game_.seconds + std::hypot(static_cast<float>(by.x), static_cast<float>(by.y)) *
                                             static_cast<float>(cost) / normal_cost / cells_a_second;
            game_.session.order(concat(R"(do = "move", who = )", who(self->id), ", to = ", *foreseen_));
        }
    }
    foreseen_ = game_.seconds > next_step_ + trusted_seconds ? std::nullopt : foreseen_;
    drawn_.doing = self->doing;
    glide(drawn_, foreseen_.value_or(self->cell), ImGui::GetIO().DeltaTime * cells_a_second);
    self->x = drawn_.x;
    self->y = drawn_.y;
    self->faces_left = drawn_.faces_left;
}

void Peasant::work() {
    const SeenCreature* self = game_.scene.creature(game_.peasant);
    if (self == nullptr) {
        return;
    }
    show_bar(*self);
    Session& session = game_.session;
    const Cell aim = session.look.cursor.value_or(self->cell);
    const std::string keys = concat("who = ", who(self->id), ", aim = ", aim);
    session.look.preview = concat(R"({ do = "grab", )", keys, " }");
    game_.painter.frame(Area::of(aim), 1 / game_.camera.zoom, Rgba::of(0xffffff, 0.6F));
    if (const auto item = game_.scene.preview.target) {
        game_.painter.frame(Point::of(*item), {0.85F, 0.85F}, 3 / game_.camera.zoom, Rgba::hue(5));
        label_at(game_.camera.to_screen(Point::of(*item) + Point{0, -0.7F}), "E", Rgba::hue(5), 1);
    }
    if (pressed(ImGuiKey_E)) {
        session.order(R"(do = "grab", )" + keys);
    }
    if (game_.pointer && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        session.order(R"(do = "drop", )" + keys);
    }
    if (session.look.cursor && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        foreseen_.reset();
        session.order(concat(R"(do = "use", )", keys, sows_ != "nothing" ? ", kind = " + toml_text(sows_) : ""));
    }
}

void Peasant::show_bar(const SeenCreature& self) {
    begin_panel("peasant", {0.5F, 1}, {0.5F, 0.5F}, 33);
    say(gold, concat("You are ", self.name.empty() ? "a colonist" : printable(self.name)));
    say("W A S D walk. Click to work, eat or sleep. E grabs what is marked. Right-click drops everything.");
    choose("Sow", sows_, choices_of(game_.scene, "farm"));
    ImGui::SameLine();
    if (choose("Track", tracks_, choices_of(game_.scene, "track"))) {
        const bool none = tracks_ == "nothing";
        game_.session.order(concat(R"(do = "track", who = )", who(self.id),
                                   ", kind = ", toml_text(none ? game_.scene.content()[self.kind].name : tracks_),
                                   ", count = ", none ? 0 : 3));
    }
    ImGui::SameLine();
    if (button("Let go")) {
        let_go();
    }
    tooltip("Send it back to work  [T]");
    ImGui::End();
}

} // namespace croft
