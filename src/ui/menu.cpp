#include "menu.hpp"

namespace croft {
namespace {

template <class T>
bool has_finished(const std::future<T>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace

Menu::Menu(const Rules& rules, Settings& settings, KeyMap& keys)
    : rules_(rules), settings_(settings), keys_(keys), presentation_(or_throw(presentation_for(rules))),
      new_game_(new_game_for(rules)), scenarios_(scenarios_for(rules)), world_name_(as_title(game_.group)) {
    if (new_game_) {
        answers_ = new_game_->usual_answers();
    }
}

std::unique_ptr<Session> Menu::open(const std::string& name, const Rules& rules, const std::string& player) {
    if (!is_built_in(name) && WorldFile::looks_like_one(name)) {
        WorldFile file = or_throw(WorldFile::open(name, WorldFile::Access::write));
        auto world = or_throw(file.load(rules, 0));
        return std::make_unique<Session>(std::move(world), std::move(file), player);
    }
    return std::make_unique<Session>(or_throw(Scenario::open(name, rules, {.threads = 0})).take_world(),
                                     as_title(std::filesystem::path(name).stem().string()), player);
}

std::unique_ptr<Session> Menu::begin(Scenario scenario, const std::string& name, const std::string& player) {
    WorldFile file = or_throw(WorldFile::create(new_world_path(name), scenario.world()));
    return std::make_unique<Session>(scenario.take_world(), std::move(file), player);
}

void Menu::start(std::string doing, std::function<std::unique_ptr<Session>()> make) {
    doing_ = std::move(doing);
    since_ = ImGui::GetTime();
    message_.clear();
    opening_ = std::async(std::launch::async, [make = std::move(make)]() -> Result<std::unique_ptr<Session>> {
        try {
            return catch_bad_input(make);
        } catch (const std::bad_alloc&) {
            return refuse("there is not enough memory");
        }
    });
}

void Menu::leave() {
    playing_.reset();
    doing_ = "Saving";
    since_ = ImGui::GetTime();
    closing_ = std::async(std::launch::async, [this] { return session_->close(); });
}

void Menu::quit() {
    quitting_ = true;
}

std::string Menu::title() const {
    if (!playing_) {
        return game_.title;
    }
    return concat(playing_->game().title, ": ", printable(session_->title()),
                  playing_->game().controlled ? ", in person" : "", playing_->game().is_paused() ? " (paused)" : "");
}

void Menu::follow_closing(const Result<>& closed) {
    const auto next = std::exchange(after_closing_, nullptr);
    page_ = closed ? Page::main : Page::unsaved;
    if (!closed) {
        tell(closed.error().text());
        return;
    }
    if (picture_ && !session_->saved_at().empty()) {
        picture_->write_for(session_->saved_at());
    }
    const std::string moved_to = session_->moved_to();
    session_.reset();
    if (!moved_to.empty()) {
        tell("The world's file was replaced, so it is saved as " + printable(moved_to));
    } else if (next && !quitting_) {
        next();
    }
}

/// Says whether there is still something to wait for.
bool Menu::follow_waits() {
    if (has_finished(opening_)) {
        auto opened = opening_.get();
        if (opened) {
            enter(std::move(*opened));
        } else {
            tell(opened.error().text());
        }
    }
    if (has_finished(closing_)) {
        follow_closing(closing_.get());
    }
    if (opening_.valid() || closing_.valid()) {
        return true;
    }
    if (quitting_ && page_ != Page::unsaved) {
        ended_ = !session_;
        if (session_) {
            leave();
        }
        return true;
    }
    if (session_ && page_ != Page::unsaved) {
        follow_session();
    }
    return closing_.valid() || (session_ && !playing_ && page_ != Page::unsaved);
}

void Menu::follow_session() {
    if (const auto well = session_->exchange(); !well) {
        tell(as_title(well.error().cause));
        leave();
        return;
    }
    const Scene& scene = session_->scene;
    if (!scene.is_ready()) {
        if (!session_->is_local()) {
            doing_ = "Connecting";
        }
        return;
    }
    // After a reconnection the world may have other content, so all is made afresh but the view.
    if (!playing_ || generation_ != scene.generation()) {
        std::optional<Camera> camera;
        if (!playing_) {
            page_ = Page::none;
            paused_by_menu_ = false;
            picture_.reset();
            picture_due_ = ImGui::GetTime() + 2;
        } else if (faction_ == scene.welcome().faction) {
            camera = playing_->game().camera;
        }
        playing_.emplace(*session_, settings_, keys_);
        if (camera) {
            playing_->game().camera = *camera;
        }
        ending_.reset();
        generation_ = scene.generation();
        faction_ = scene.welcome().faction;
    }
    for (const auto& [name, reading] : scene.presentation().levels) {
        if (!ending_ && reading.place == Presentation::Place::ending && scene.level(name) != 0) {
            ending_ = reading;
            page_ = Page::ending;
        }
    }
}

void Menu::update() {
    drawn_ = false;
    if (!playing_) {
        draw_title_picture();
    }
    if (follow_waits()) {
        begin_panel("waiting", {0.5F, 0.5F}, {}, 22);
        heading(doing_ + "...");
        ImGui::ProgressBar(-static_cast<float>(ImGui::GetTime()), {-1, 0},
                           concat(static_cast<int>(ImGui::GetTime() - since_), " s").c_str());
        ImGui::End();
        return;
    }
    if (playing_) {
        drawn_ = true;
        playing_->update(page_ == Page::none);
        if (std::exchange(playing_->game().wishes.menu, false)) {
            page_ = Page::paused;
            picture_due_ = 0;
            return;
        }
        // Alone, the world waits for the menu.
        const bool waits = page_ != Page::none && session_->is_local() && session_->server() == nullptr;
        if (waits != paused_by_menu_ && (!waits || !playing_->game().is_paused())) {
            paused_by_menu_ = waits;
            session_->order(waits ? R"(do = "pause")" : R"(do = "resume")");
        }
    }
    if (page_ != Page::none) {
        show_page();
    } else {
        shown_ = page_;
        follow_wishes();
    }
}

void Menu::follow_wishes() {
    if (!playing_) {
        return;
    }
    Game::Wishes& wishes = playing_->game().wishes;
    if (const auto line = std::exchange(wishes.rewind, std::nullopt)) {
        rewind_to(*line);
    } else if (wishes.present && session_->rerun) {
        after_closing_ = [this, path = session_->rerun->present] {
            start("Opening", [this, path] { return open(path, rules_, settings_.name); });
        };
        leave();
    }
}

/// The present is saved and closed, and the past is run as a world of its own.
void Menu::rewind_to(const SeenChronicle::Line& line) {
    const auto moment = session_->moment_before(line.first.tick);
    const Result<std::string> present = session_->rerun ? session_->rerun->present : session_->keep();
    if (!moment || !present) {
        session_->messages.push_back((moment ? present.error() : moment.error()).text());
        return;
    }
    const Presentation& presentation = session_->scene.presentation();
    const Session::Rerun rerun{line.first.tick, line.first.cell, words_for(presentation, line), *present};
    const std::string title =
        concat(std::filesystem::path(*present).stem().string(), ", from day ", day_of(presentation, rerun.until));
    const auto make = [this, past = *moment, rerun, title] {
        auto session =
            std::make_unique<Session>(past.world_at(rerun.until - RecentPast::lead_in), title, settings_.name);
        session->rerun = rerun;
        return session;
    };
    after_closing_ = [this, make] { start("Going back", make); };
    leave();
}

/// It is 32 by 18 units, and covers the window.
void Menu::draw_title_picture() const {
    const Point screen{ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
    constexpr Point size{32, 18};
    const float scale = std::max(screen.x / size.x, screen.y / size.y);
    for (const auto& [name, layer] : presentation_.title_picture) {
        draw_shapes(*ImGui::GetBackgroundDrawList(), layer, (screen - size * scale) * 0.5F, scale);
    }
}

void Menu::draw() {
    constexpr double seconds_between_pictures = 60;
    if (!playing_ || !drawn_) {
        return;
    }
    playing_->draw();
    if (session_->is_local() && ImGui::GetTime() >= picture_due_) {
        picture_due_ = ImGui::GetTime() + seconds_between_pictures;
        picture_ = Thumbnail::of_the_window();
    }
}

} // namespace croft
