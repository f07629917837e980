#include "menu.hpp"

#include <imgui_stdlib.h>

#include <random>

namespace croft {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 14> key_list{
    {{"W A S D, middle drag", "move the view"},
     {"Wheel, + and -", "zoom"},
     {"Home", "back to the colony"},
     {"Space, 1 to 4", "pause, and the speeds"},
     {"C M Z B F K H X", "chop, mine, stockpile, build, farm, craft, hunt, cancel"},
     {"Click, drag, Tab", "select"},
     {"Right-click", "send the selected, or put the tool down"},
     {"V", "follow"},
     {"T", "take a colonist over, and let go"},
     {"P", "people and their work"},
     {"O", "graphs"},
     {"Enter", "chat"},
     {"F3", "overlays, timings and the sandbox"},
     {"Esc", "back, and this menu"}}};

void show_keys() {
    for (const auto& [keys, does] : key_list) {
        say(gold, keys);
        ImGui::SameLine(em(11));
        say(does);
    }
}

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
    return picked || (key != ImGuiKey_None && shown_ == page_ &&
                      (key == ImGuiKey_Enter ? ImGui::IsKeyPressed(key, false) : pressed(key)));
}

void Menu::back_button() {
    if (item("Back", ImGuiKey_Escape)) {
        page_ = playing_ ? Page::paused : Page::main;
        message_.clear();
    }
}

void Menu::show_page() {
    const Page page = page_;
    if (shown_ != page && (page == Page::main || page == Page::load)) {
        worlds_ = saved_worlds();
    }
    ImGui::SetNextWindowBgAlpha(0.98F);
    begin_panel("menu", {0.5F, 0.5F}, {}, page == Page::scenarios || page == Page::keys ? 34 : 24);
    switch (page) {
    case Page::none:
    case Page::main:
        show_main();
        break;
    case Page::new_colony:
        show_new_colony();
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
        heading("Keys");
        show_keys();
        back_button();
        break;
    case Page::unsaved:
        heading("The last save failed");
        say("Every order is on disk, and all but the last few seconds of play, unless you were warned otherwise.");
        item("Try again", ImGuiKey_Enter) ? leave() : void();
        if (item("Leave it")) {
            session_.reset();
            page_ = Page::main;
        }
        break;
    case Page::lost:
        heading("The colony is lost", 1.8F);
        say(concat("The last of its people died after ", in_game_time(session_->scene.tick()),
                   ". The fields go back to grass, and the deer come down to the doors."));
        page_ = item("Look around", ImGuiKey_Escape) ? Page::none : page_;
        item("To the main menu", ImGuiKey_Enter) ? leave() : void();
    }
    if (!message_.empty()) {
        say(amber, message_);
    }
    ImGui::End();
    shown_ = page;
}

void Menu::show_main() {
    heading("Croft", 3.4F);
    say(muted, "A colony, and a reason for everything in it.");
    ImGui::Spacing();
    if (!worlds_.empty() && item("Continue " + printable(worlds_.front().stem().string()), ImGuiKey_Enter)) {
        start("Opening", [this, path = worlds_.front().string()] { return open(path, rules_, settings_.name); });
    }
    if (item("New colony", worlds_.empty() ? ImGuiKey_Enter : ImGuiKey_N)) {
        colony_.seed = static_cast<int>(std::random_device{}() % 1'000'000);
        page_ = Page::new_colony;
    }
    for (const auto& [label, page, key] : {std::tuple{"Scenarios", Page::scenarios, ImGuiKey_S},
                                           {"Load", Page::load, ImGuiKey_L},
                                           {"Join", Page::join, ImGuiKey_J},
                                           {"Settings", Page::settings, ImGuiKey_None}}) {
        if (item(label, key)) {
            page_ = page;
            typed_.clear();
        }
    }
    item("Quit", ImGuiKey_Q) ? quit() : void();
}

void Menu::show_new_colony() {
    heading("New colony");
    ImGui::InputText("Name", &colony_name_);
    ImGui::InputInt("Seed", &colony_.seed);
    colony_.seed = std::max(colony_.seed, 0);
    ImGui::SliderInt("Size", &colony_.side, 96, 1024, "%d cells a side",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderInt("People", &colony_.people, 1, 200, "%d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    for (const auto& [label, difficulty, hint] :
         {std::tuple{"Peaceful", NewColony::Difficulty::peaceful, "No raids"},
          {"Normal", NewColony::Difficulty::normal, "Raids that grow with your wealth"},
          {"Hard", NewColony::Difficulty::hard, "Larger raids, and more of them"}}) {
        colony_.difficulty = button(label, colony_.difficulty == difficulty) ? difficulty : colony_.difficulty;
        tooltip(hint);
        ImGui::SameLine();
    }
    ImGui::Checkbox("Goals", &colony_.goals);
    tooltip("A chain of goals that teaches the game");
    if (item("Begin", ImGuiKey_Enter)) {
        start("Making the land", [this] {
            return begin(or_throw(Scenario::from(or_throw(Value::parse(colony_.toml(), "the new colony")), rules_,
                                                 {.threads = 0})),
                         colony_name_, settings_.name);
        });
    }
    back_button();
}

void Menu::show_scenarios() {
    heading("Scenarios");
    for (const BuiltInScenario& scenario : built_in_scenarios()) {
        if (button(in_words(scenario.name, true), false, em(8))) {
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
    say(muted, concat(worlds_.empty() ? "There are no worlds in " : "From ", printable(worlds_folder().string())));
    std::string path;
    for (const auto& world : worlds_) {
        path = choice(printable(world.stem().string())) ? world.string() : path;
    }
    ImGui::SetNextItemWidth(-1);
    path = ImGui::InputTextWithHint("##path", "or the path of a world or a scenario", &typed_,
                                    ImGuiInputTextFlags_EnterReturnsTrue)
               ? std::string(trimmed(typed_))
               : path;
    if (!path.empty()) {
        start("Opening", [this, path] { return open(path, rules_, settings_.name); });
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

void Menu::show_settings() {
    heading("Settings");
    bool changed = ImGui::InputText("Your name", &settings_.name);
    changed = ImGui::InputInt("Scale, %", &settings_.scale, 25) || changed;
    settings_.scale = std::clamp(settings_.scale, 50, 300);
    changed = ImGui::Checkbox("Full screen", &settings_.full_screen) || changed;
    changed = ImGui::Checkbox("Pause when a raid comes", &settings_.pause_for_raids) || changed;
    if (const auto written = changed ? settings_.write() : Result<>{}; !written) {
        tell(written.error().text());
    }
    back_button();
}

void Menu::show_paused() {
    heading(printable(session_->title()));
    say(muted, session_->is_local() ? "It saves by itself as you play." : "The server keeps this world.");
    page_ = item("Back to the game", ImGuiKey_Escape) ? Page::none : page_;
    for (const auto& [label, page] : {std::pair{session_->is_local() ? "Host" : "Players", Page::host},
                                      {"Keys", Page::keys},
                                      {"Settings", Page::settings}}) {
        page_ = item(label) ? page : page_;
    }
    if (item("To the main menu", ImGuiKey_M)) {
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
    for (const Player& player : scene.players) {
        say(ImGui::ColorConvertU32ToFloat4(packed(Rgba::hue(1 + player.number % 6))), printable(player.name));
        ImGui::PushID(player.number);
        if (scene.welcome().admin && player.number != scene.welcome().player) {
            ImGui::SameLine(em(17));
            if (button("Remove")) {
                session_->order(R"(do = "remove_player", who = )" + toml_text(player.name));
            }
            tooltip("This also replaces the invite, to keep them out. Everyone else stays.");
        }
        ImGui::PopID();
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
