#include "menu.hpp"

#include <imgui_stdlib.h>

#include <random>

namespace croft {
namespace {

void show_invite(const char* label, const std::string& invite) {
    if (!invite.empty() && button(label, false, -1)) {
        ImGui::SetClipboardText(invite.c_str());
    }
}

} // namespace

bool Menu::item(std::string_view label, ImGuiKey key) {
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.45F));
    const bool picked = button(label, key == ImGuiKey_Enter, ImGui::GetContentRegionAvail().x);
    ImGui::PopStyleVar();
    tooltip(key != ImGuiKey_None ? concat("[", ImGui::GetKeyName(key), "]") : "");
    const bool works_while_typing = key == ImGuiKey_Enter || key == ImGuiKey_Escape;
    return picked || (key != ImGuiKey_None && shown_ == page_ &&
                      (works_while_typing ? ImGui::IsKeyPressed(key, false) : pressed(key)));
}

void Menu::back_button() {
    if (item("Back", ImGuiKey_Escape)) {
        page_ = playing_ ? Page::paused : Page::main;
        message_.clear();
    }
}

void Menu::show_page() {
    const Page page = page_;
    if (shown_ != page && page == Page::main) {
        worlds_ = saved_worlds();
    }
    ImGui::SetNextWindowBgAlpha(0.98F);
    begin_panel("menu", {0.5F, 0.5F}, {},
                page == Page::scenarios || page == Page::keys || page == Page::load ? 36 : 24);
    switch (page) {
    case Page::none:
    case Page::main:
        show_main();
        break;
    case Page::new_game:
        show_new_game();
        break;
    case Page::scenarios:
        show_scenarios();
        break;
    case Page::load:
        show_load();
        break;
    case Page::join:
        show_join();
        break;
    case Page::settings:
        show_settings();
        break;
    case Page::paused:
        show_paused();
        break;
    case Page::host:
        show_host();
        break;
    case Page::keys:
        show_keys();
        break;
    case Page::save_as:
        show_save_as();
        break;
    case Page::unsaved:
        show_unsaved();
        break;
    case Page::ending:
        show_ending();
        break;
    }
    if (!message_.empty()) {
        say(amber, message_);
    }
    ImGui::End();
    shown_ = page;
}

void Menu::show_main() {
    heading(game_.title, 3.4F);
    say(muted, game_.tagline);
    ImGui::Spacing();
    if (!worlds_.empty() && item("Continue " + printable(worlds_.front().stem().string()), ImGuiKey_Enter)) {
        start("Opening", [this, path = worlds_.front().string()] { return open(path, rules_, settings_.name); });
    }
    if (new_game_ && item("New " + game_.group, worlds_.empty() ? ImGuiKey_Enter : ImGuiKey_N)) {
        answers_.seed = static_cast<int>(std::random_device{}() % 1'000'000);
        page_ = Page::new_game;
    }
    for (const auto& [label, page, key] : {std::tuple{"Scenarios", Page::scenarios, ImGuiKey_S},
                                           {"Load", Page::load, ImGuiKey_L},
                                           {"Join", Page::join, ImGuiKey_J},
                                           {"Settings", Page::settings, ImGuiKey_None}}) {
        if ((page != Page::scenarios || !scenarios_.empty()) && item(label, key)) {
            page_ = page;
            typed_.clear();
        }
    }
    if (item("Quit", ImGuiKey_Q)) {
        quit();
    }
}

void Menu::show_new_game() {
    const NewGame& offer = new_game_.value();
    heading("New " + game_.group);
    ImGui::InputText("Name", &world_name_);
    ImGui::InputInt("Seed", &answers_.seed);
    answers_.seed = std::max(answers_.seed, 0);
    for (const NewGame::Number& number : offer.numbers) {
        std::string format = "%d";
        for (const char letter : number.unit.empty() ? "" : " " + number.unit) {
            format += letter == '%' ? "%%" : std::string{letter};
        }
        ImGui::SliderInt(as_title(number.name).c_str(), &answers_.numbers[number.name], number.least, number.most,
                         format.c_str(), ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    }
    for (const NewGame::Choice& difficulty : offer.difficulties) {
        if (button(as_title(difficulty.name), answers_.difficulty == difficulty.name)) {
            answers_.difficulty = difficulty.name;
        }
        tooltip(difficulty.hint);
        flow(em(5));
    }
    if (const auto chosen = std::ranges::find(offer.difficulties, answers_.difficulty, &NewGame::Choice::name);
        chosen != offer.difficulties.end()) {
        ImGui::NewLine();
        say(muted, chosen->hint);
    }
    for (const NewGame::Choice& option : offer.options) {
        ImGui::Checkbox(as_title(option.name).c_str(), &answers_.options[option.name]);
        tooltip(option.hint);
        flow(em(5));
    }
    if (ImGui::GetCursorPosX() > ImGui::GetCursorStartPos().x) {
        ImGui::NewLine();
    }
    if (item("Begin", ImGuiKey_Enter)) {
        start("Making the world", [this, &offer] {
            return begin(or_throw(Scenario::from(offer.scenario(answers_), rules_, {.threads = 0})), world_name_,
                         settings_.name);
        });
    }
    back_button();
}

void Menu::show_unsaved() {
    heading("The last save failed");
    say("Every order is on disk, and all but the last few seconds of play, unless you were warned otherwise.");
    if (item("Try again", ImGuiKey_Enter)) {
        leave();
    }
    if (item("Leave it")) {
        session_.reset();
        page_ = Page::main;
    }
}

void Menu::show_ending() {
    if (ending_) {
        heading(ending_->title, 1.8F);
        say(filled(ending_->text, in_game_time(session_->scene.tick())));
    }
    if (item("Look around", ImGuiKey_Escape) || !ending_) {
        page_ = Page::none;
    }
    if (item("To the main menu", ImGuiKey_Enter)) {
        leave();
    }
}

std::optional<std::string> Menu::pick_faction(const char* label, FactionId now) const {
    const Keys names = session_->scene.content().numbering().factions;
    std::string name = now.index < names.size() ? names[now.index] : "";
    return choose(label, name, names) ? std::optional(name) : std::nullopt;
}

void Menu::show_scenarios() {
    heading("Scenarios");
    for (const BuiltInScenario& scenario : scenarios_) {
        if (button(as_title(scenario.name), false, em(8))) {
            start("Making the world",
                  [this, name = std::string(scenario.name)] { return open(name, rules_, settings_.name); });
        }
        ImGui::SameLine();
        say(muted, scenario.summary());
    }
    back_button();
}

void Menu::show_load() {
    heading("Load");
    if (shown_ != page_ || !saves_) {
        saves_.emplace();
    }
    std::string path = saves_->show(message_);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##path", "or the path of a world or a scenario", &typed_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        path = trimmed(typed_);
    }
    std::string turned_on;
    for (const std::string& option : options_of(rules_)) {
        ImGui::Checkbox(concat("Turn the ", in_words(option), " on in the world that is opened").c_str(),
                        &options_to_turn_on_[option]);
        tooltip("It cannot be turned off again. A copy of the world is kept as it was.");
        if (options_to_turn_on_[option]) {
            turned_on += toml_text(option) + " = true\n";
        }
    }
    if (!path.empty()) {
        start("Opening", [this, path, layer = or_throw(Value::parse(turned_on, ""))] {
            return open(path, with_options(rules_, {&layer, 1}), settings_.name);
        });
        options_to_turn_on_.clear();
    }
    back_button();
}

void Menu::show_join() {
    heading("Join");
    if (shown_ != page_) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputTextWithHint("Invite", "Paste it here", &typed_, ImGuiInputTextFlags_Password);
    ImGui::InputText("Your name", &settings_.name);
    if (item("Join", ImGuiKey_Enter)) {
        std::ignore = settings_.write();
        start("Connecting",
              [this] { return std::make_unique<Session>(or_throw(Invite::parse(typed_)), settings_.name); });
    }
    back_button();
}

void Menu::show_save_as() {
    heading("Save a copy");
    say(muted, "The copy stays as the world is now, and you go on in this one.");
    if (shown_ != page_) {
        typed_ = concat(session_->title(), ", day ", day_of(session_->scene.presentation(), session_->scene.tick()));
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputText("Name", &typed_, ImGuiInputTextFlags_AutoSelectAll);
    if (item("Save", ImGuiKey_Enter)) {
        const auto path = session_->save_as(typed_);
        if (path && picture_) {
            picture_->write_for(*path);
        }
        tell(path ? "Saved as " + printable(std::filesystem::path(*path).stem().string()) : path.error().text());
        page_ = Page::paused;
    }
    back_button();
}

void Menu::show_paused() {
    heading(printable(session_->title()));
    say(muted, session_->is_local() ? "It saves by itself as you play, from your first order."
                                    : "The server keeps this world.");
    if (const Scene& scene = session_->scene; scene.welcome().admin && scene.content().factions().size() > 1) {
        if (const auto faction = pick_faction("Play as", scene.welcome().faction)) {
            session_->order(R"(do = "set_faction", to = )" + toml_text(*faction));
        }
    }
    if (item("Back to the game", ImGuiKey_Escape)) {
        page_ = Page::none;
        message_.clear();
    }
    if (session_->is_local() && item("Save a copy", ImGuiKey_S)) {
        page_ = Page::save_as;
    }
    for (const auto& [label, page] : {std::pair{session_->is_local() ? "Host" : "Players", Page::host},
                                      {"Keys", Page::keys},
                                      {"Settings", Page::settings}}) {
        if (item(label)) {
            page_ = page;
        }
    }
    if (item("To the main menu", ImGuiKey_M)) {
        message_.clear();
        leave();
    } else if (item("Quit", ImGuiKey_Q)) {
        quit();
    }
}

void Menu::show_host() {
    heading(session_->is_local() ? "Host" : "Players");
    if (session_->is_local() && session_->server() == nullptr) {
        bool open = serving_.listen != ServerOptions{}.listen;
        ImGui::Checkbox("Let other machines join", &open);
        serving_.listen = open ? "0.0.0.0" : ServerOptions{}.listen;
        ImGui::InputInt("Port", &serving_.port);
        serving_.port = std::clamp(serving_.port, 0, 65535);
        ImGui::InputTextWithHint("Advertise", "HOST:PORT, behind a router", &serving_.advertise);
        if (item("Start hosting", ImGuiKey_Enter)) {
            const auto started = session_->serve(serving_);
            tell(started ? "" : started.error().text());
        }
    } else {
        show_players();
    }
    back_button();
}

void Menu::show_players() {
    const Scene& scene = session_->scene;
    const bool has_factions = scene.content().factions().size() > 1;
    for (const Player& player : scene.players) {
        say(as_ink(Rgba::hue(1 + player.number % 6)), player.name);
        ImGui::PushID(player.number);
        if (scene.welcome().admin && player.number != scene.welcome().player) {
            ImGui::SameLine(em(17));
            if (button("Remove")) {
                session_->order(R"(do = "remove_player", who = )" + toml_text(player.name));
            }
            tooltip("This also replaces the invite, to keep them out. Everyone else stays.");
        }
        if (scene.welcome().admin && has_factions) {
            if (const auto faction = pick_faction("Faction", player.faction)) {
                session_->order(
                    concat(R"(do = "set_faction", player = )", toml_text(player.name), ", to = ", toml_text(*faction)));
            }
        } else if (player.faction && player.faction != scene.welcome().faction) {
            ImGui::SameLine();
            say(muted, in_words(scene.content()[player.faction].name));
        }
        ImGui::PopID();
    }
    if (scene.welcome().admin && has_factions) {
        if (const auto faction =
                pick_faction("New players join", FactionId::at(scene.figure(FigureNames::newcomers)))) {
            session_->order(R"(do = "set_newcomers", to = )" + toml_text(*faction));
        }
    }
    if (const Server* server = session_->server()) {
        show_invite("Copy the invite", server->invite());
        show_invite("Copy the admins' invite", server->admin_invite());
    } else if (!session_->is_local()) {
        show_invite("Copy the invite", scene.text(InviteTexts::players));
        show_invite("Copy the admins' invite", scene.text(InviteTexts::admins));
    }
    if (scene.welcome().admin) {
        if (button("Replace the invite", false, -1)) {
            session_->order(R"(do = "replace_invite")");
        }
        tooltip("Those who are here stay. Anyone else needs the new invite.");
        if (button("Replace every secret", false, -1)) {
            session_->order(R"(do = "replace_secrets")");
        }
        tooltip("Replaces both invites and the server's key, and sends everyone else away.");
    }
    if (session_->server() != nullptr && button("Stop hosting", false, -1)) {
        session_->stop_serving();
    }
}

} // namespace croft
