// What a player hears of a scene, through OpenAL Soft. Each sound is made from the tones that its game declares, and is
// placed where its cause is, as heard from above the middle of the view.
#pragma once

#include <croft/ui/painter.hpp>

struct ALCcontext;
struct ALCdevice;

namespace croft {

inline constexpr int samples_a_second = 22'050;

/// One channel, from -1 to 1.
std::vector<float> synthesise(std::span<const Presentation::Tone> tones);

/// Percentages. The other two are multiplied by the first.
struct Volumes {
    int all = 80;
    int effects = 100;
    int music = 50;

    friend bool operator==(Volumes, Volumes) = default;
};

/// It is used from the thread that made it.
class Soundscape {
public:
    enum class Output : std::uint8_t {
        speakers,
        memory, ///< nothing is played but by `render`
    };

    /// The scene must be ready, and outlive this. If there is no device, it is silent.
    Soundscape(const Scene& scene, Output output);
    Soundscape(const Soundscape&) = delete;
    Soundscape& operator=(const Soundscape&) = delete;
    ~Soundscape();

    /// Once a frame. `seconds` rises from 0.
    void follow(const Camera& camera, float seconds, Volumes volumes);
    /// The next so many samples for each ear, left and right in turn. It is for `Output::memory`.
    std::vector<float> render(int samples);

private:
    struct Voice {
        const Presentation::Sound* declared = nullptr;
        unsigned buffer = 0; ///< 0 until it is first heard
        unsigned loop = 0;   ///< the source that it has to itself, if it loops
    };

    static unsigned buffer_of(Voice& voice);
    void place(unsigned source, std::optional<Point> at, float gain) const;
    void play(Voice& voice, std::optional<Point> at);
    bool is_due(const Voice& voice, ThingId creature) const;
    void follow_creatures();
    void follow_events();
    std::optional<Point> nearest_fire() const;
    void follow_loop(Voice& voice);
    void follow_music();

    const Scene& scene_;
    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    std::vector<Voice> voices_;
    std::vector<std::vector<Voice*>> by_action_;
    std::vector<std::vector<Voice*>> by_kind_;
    std::vector<Voice*> phrases_;
    std::array<unsigned, 16> sources_{};
    unsigned music_ = 0;
    Camera camera_;
    Volumes volumes_;
    float before_ = 0; ///< the seconds of the last frame, and of this one
    float now_ = 0;
    float next_phrase_ = 6;
    std::uint64_t phrases_played_ = 0;
    std::int64_t events_heard_ = 0;
};

} // namespace croft
