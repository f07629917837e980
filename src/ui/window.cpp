#include "menu.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <implot.h>

#include <clocale>
#include <thread>

namespace croft {
namespace {

constexpr double shortest_frame = 1.0 / 144;

/// GLFW, for as long as this lasts. A program that was already using it goes on doing so afterwards.
class GlfwInUse {
public:
    GlfwInUse() {
        if (was_running_) {
            context_ = glfwGetCurrentContext();
            return;
        }
        // Or else GLFW tries Wayland first, which complains.
        if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        }
    }
    GlfwInUse(const GlfwInUse&) = delete;
    GlfwInUse& operator=(const GlfwInUse&) = delete;

    ~GlfwInUse() {
        if (was_running_) {
            glfwDefaultWindowHints();
            glfwMakeContextCurrent(context_);
            return;
        }
        glfwTerminate();
        glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
        glfwGetError(nullptr);
        // On X11, GLFW takes the locale of characters from the environment.
        std::setlocale(LC_CTYPE, locale_.c_str());
    }

private:
    bool was_running_ = glfwGetPlatform() != 0;
    std::string locale_ = std::setlocale(LC_CTYPE, nullptr);
    GLFWwindow* context_ = nullptr;
};

[[noreturn]] void fail_to_open(std::string what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    if (cause != nullptr) {
        what += concat(" (", cause, ")");
    }
    throw BadInput({what});
}

class Window {
public:
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// It throws BadInput.
    explicit Window(KeyMap& keys) : keys_(keys) {
        if (glfwInit() == GLFW_FALSE) {
            fail_to_open("there is no display to open a window on");
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        window_ = glfwCreateWindow(1280, 720, "", nullptr, nullptr);
        if (window_ == nullptr) {
            fail_to_open("the window needs OpenGL 3.3, which this display does not have");
        }
        glfwMakeContextCurrent(window_);
        glfwSwapInterval(1);
        ImGui::SetCurrentContext(ImGui::CreateContext());
        ImPlot::SetCurrentContext(ImPlot::CreateContext());
        ImGui::GetIO().IniFilename = nullptr;
        load_fonts();
        // ImGui passes keys on to the callback that it finds.
        glfwSetWindowUserPointer(window_, &keys_);
        glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int modifiers) {
            static_cast<KeyMap*>(glfwGetWindowUserPointer(window))->take(key, action, modifiers);
        });
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }

    ~Window() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImPlot::DestroyContext();
        ImGui::DestroyContext();
        ImPlot::SetCurrentContext(programs_plots_);
        ImGui::SetCurrentContext(programs_interface_);
        glfwDestroyWindow(window_);
    }

    void frame(Menu& menu, const Settings& settings) {
        const double start = glfwGetTime();
        keys_.begin_frame();
        glfwPollEvents();
        follow(settings);
        if (glfwWindowShouldClose(window_) == GLFW_TRUE) {
            menu.quit();
        }
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        menu.update();
        ImGui::Render();
        Size size;
        glfwGetFramebufferSize(window_, &size.width, &size.height);
        clear_window(size.width, size.height);
        menu.draw();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window_);
        if (std::exchange(title_, menu.title()) != menu.title()) {
            glfwSetWindowTitle(window_, title_.c_str());
        }
        // For a driver that does not wait for the screen.
        std::this_thread::sleep_for(std::chrono::duration<double>(start + shortest_frame - glfwGetTime()));
    }

private:
    void follow(const Settings& settings) {
        const float scale = ImGui_ImplGlfw_GetContentScaleForWindow(window_) * static_cast<float>(settings.scale) / 100;
        if (std::exchange(scale_, scale) != scale) {
            set_theme(scale);
        }
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        if (monitor != nullptr && std::exchange(full_screen_, settings.full_screen) != settings.full_screen) {
            const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
            const int inset = full_screen_ ? 0 : mode.height / 8;
            glfwSetWindowMonitor(window_, full_screen_ ? monitor : nullptr, inset, inset, mode.width - 2 * inset,
                                 mode.height - 2 * inset, GLFW_DONT_CARE);
        }
    }

    KeyMap& keys_;
    GlfwInUse glfw_;
    ImGuiContext* programs_interface_ = ImGui::GetCurrentContext();
    ImPlotContext* programs_plots_ = ImPlot::GetCurrentContext();
    GLFWwindow* window_ = nullptr;
    std::string title_;
    float scale_ = 0;
    bool full_screen_ = false;
};

} // namespace

Result<> play(const WindowOptions& options, const Rules& rules) {
    if (const auto declared = presentation_for(rules); !declared) {
        return std::unexpected(declared.error());
    }
    const auto read = Settings::read();
    Settings settings = read.value_or(Settings{});
    KeyMap keys(settings);
    std::optional<Window> window;
    if (auto opened = catch_bad_input([&] { window.emplace(keys); }); !opened) {
        return opened;
    }
    if (!options.name.empty()) {
        settings.name = options.name;
    }
    Menu menu(rules, settings, keys);
    if (options.invite) {
        menu.enter(std::make_unique<Session>(*options.invite, settings.name));
    } else if (!options.world.empty()) {
        menu.start("Opening", [&] { return Menu::open(options.world, rules, settings.name); });
    }
    if (!read) {
        menu.tell(read.error().text() + "; the usual settings are in use");
    }
    while (!menu.has_ended()) {
        window->frame(menu, settings);
        if (options.should_quit && options.should_quit()) {
            menu.quit();
        }
    }
    return {};
}

} // namespace croft
