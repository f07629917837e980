#include <croft/ui/sound.hpp>

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include <ranges>

namespace croft {
namespace {

/// A sound this many cells off is at full loudness, and one twice as far at half.
constexpr float cells_at_full_loudness = 12;
constexpr float silence_between_phrases = 14;

bool is_playing(ALuint source) {
    ALint state = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

float share_of(int percent) {
    return static_cast<float>(percent) / 100;
}

} // namespace

Soundscape::Soundscape(const Scene& scene, Output output)
    : scene_(scene), device_(output == Output::memory ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr)),
      events_heard_(scene.event_count) {
    constexpr std::array<ALCint, 7> in_memory{ALC_FORMAT_CHANNELS_SOFT,
                                              ALC_STEREO_SOFT,
                                              ALC_FORMAT_TYPE_SOFT,
                                              ALC_FLOAT_SOFT,
                                              ALC_FREQUENCY,
                                              samples_a_second,
                                              0};
    if (device_ != nullptr) {
        context_ = alcCreateContext(device_, output == Output::memory ? in_memory.data() : nullptr);
    }
    if (context_ == nullptr) {
        return;
    }
    alcSetThreadContext(context_);
    alGenSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    alGenSources(1, &music_);
    for (const Presentation::Sound& sound : scene.presentation().sounds | std::views::values) {
        voices_.push_back({&sound});
    }
    const auto voices_naming = [this](const std::string& name, Keys Presentation::Sound::* causes) {
        std::vector<Voice*> found;
        for (Voice& voice : voices_) {
            if (std::ranges::contains(voice.declared->*causes, name)) {
                found.push_back(&voice);
            }
        }
        return found;
    };
    for (const std::string& action : scene.welcome().actions) {
        by_action_.push_back(voices_naming(action, &Presentation::Sound::actions));
    }
    for (const Kind& kind : scene.content().kinds()) {
        by_kind_.push_back(voices_naming(kind.name, &Presentation::Sound::things));
    }
    for (Voice& voice : voices_) {
        if (voice.declared->music) {
            phrases_.push_back(&voice);
        }
    }
}

Soundscape::~Soundscape() {
    if (context_ != nullptr) {
        alcSetThreadContext(context_);
        alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
        alDeleteSources(1, &music_);
        for (const Voice& voice : voices_) {
            if (voice.loop != 0) {
                alDeleteSources(1, &voice.loop);
            }
            alDeleteBuffers(1, &voice.buffer);
        }
        alcSetThreadContext(nullptr);
        alcDestroyContext(context_);
    }
    if (device_ != nullptr) {
        alcCloseDevice(device_);
    }
}

unsigned Soundscape::buffer_of(Voice& voice) {
    if (voice.buffer == 0) {
        const std::vector<float> samples = synthesise(voice.declared->tones);
        alGenBuffers(1, &voice.buffer);
        alBufferData(voice.buffer, AL_FORMAT_MONO_FLOAT32, samples.data(),
                     static_cast<ALsizei>(std::span(samples).size_bytes()), samples_a_second);
    }
    return voice.buffer;
}

/// The listener is higher the more of the map is in view. What has no place is heard from within.
void Soundscape::place(unsigned source, std::optional<Point> at, float gain) const {
    const Point offset = (at.value_or(camera_.centre) - camera_.centre) * (1 / cells_at_full_loudness);
    const float height = camera_.screen.y / camera_.zoom / 2 / cells_at_full_loudness;
    alSource3f(source, AL_POSITION, offset.x, -offset.y, at ? -height : 0);
    alSourcef(source, AL_GAIN, gain * share_of(volumes_.all));
}

/// It is left out if every source is in use.
void Soundscape::play(Voice& voice, std::optional<Point> at) {
    const auto source = std::ranges::find_if_not(sources_, is_playing);
    if (source == sources_.end()) {
        return;
    }
    alSourcei(*source, AL_BUFFER, static_cast<ALint>(buffer_of(voice)));
    // No two blows sound quite alike.
    alSourcef(*source, AL_PITCH, at ? 0.92F + 0.16F * std::fmod(now_ * 37, 1.F) : 1);
    place(*source, at, share_of(volumes_.effects));
    alSourcePlay(*source);
}

/// Each creature keeps its own time.
bool Soundscape::is_due(const Voice& voice, ThingId creature) const {
    const float period = static_cast<float>(voice.declared->every) / 1000;
    const float phase = static_cast<float>(scramble(creature.number()) % 1000) / 1000;
    return std::floor(now_ / period + phase) > std::floor(before_ / period + phase);
}

void Soundscape::follow_creatures() {
    constexpr int most_in_a_frame = 3;
    // The other sources are kept for events.
    constexpr std::ptrdiff_t most_at_once = 12;
    const Area visible = camera_.visible();
    int begun = 0;
    for (const SeenCreature& creature : scene_.creatures()) {
        const auto sound = [&](const std::vector<Voice*>& voices) {
            for (Voice* voice : voices) {
                if (is_due(*voice, creature.id) && ++begun <= most_in_a_frame &&
                    std::ranges::count_if(sources_, is_playing) < most_at_once) {
                    play(*voice, Point::of(creature));
                }
            }
        };
        if (!visible.contains(creature.cell)) {
            continue;
        }
        sound(by_kind_[creature.kind.index]);
        if (creature.doing.action) {
            sound(by_action_[creature.doing.action.index]);
        }
    }
}

void Soundscape::follow_events() {
    const auto unheard = scene_.events | std::views::reverse |
                         std::views::take(scene_.event_count - std::exchange(events_heard_, scene_.event_count));
    for (Voice& voice : voices_) {
        const auto is_its = [&](const Event& event) {
            return std::ranges::contains(voice.declared->events, event.kind);
        };
        if (std::ranges::any_of(unheard, is_its)) {
            play(voice, std::nullopt);
        }
    }
}

std::optional<Point> Soundscape::nearest_fire() const {
    constexpr int earshot = 32;
    const Presentation& presentation = scene_.presentation();
    const auto is_flames = [&](const Gauge& gauge) {
        return declared_for(presentation.gauges, gauge.name).effect == Presentation::Gauge::Effect::flames;
    };
    const Cell centre = camera_.centre.cell();
    std::optional<Cell> nearest;
    scene_.each_over(Area::of(centre).grown(earshot).clipped(camera_.visible()),
                     [&](const SeenThing& thing, Cell cell) {
                         if (std::ranges::any_of(thing.gauges, is_flames) &&
                             (!nearest || steps_between(cell, centre) < steps_between(*nearest, centre))) {
                             nearest = cell;
                         }
                     });
    return nearest.transform([](Cell cell) { return Point::of(cell); });
}

void Soundscape::follow_loop(Voice& voice) {
    const std::optional<Point> fire = voice.declared->flames ? nearest_fire() : std::nullopt;
    if (!fire && (voice.declared->level.empty() || scene_.level(voice.declared->level) <= 0)) {
        if (voice.loop != 0) {
            alSourceStop(voice.loop);
        }
        return;
    }
    if (voice.loop == 0) {
        alGenSources(1, &voice.loop);
        alSourcei(voice.loop, AL_BUFFER, static_cast<ALint>(buffer_of(voice)));
        alSourcei(voice.loop, AL_LOOPING, AL_TRUE);
    }
    place(voice.loop, fire, share_of(volumes_.effects));
    if (!is_playing(voice.loop)) {
        alSourcePlay(voice.loop);
    }
}

void Soundscape::follow_music() {
    place(music_, std::nullopt, share_of(volumes_.music));
    if (is_playing(music_)) {
        next_phrase_ = now_ + silence_between_phrases;
    } else if (!phrases_.empty() && now_ >= next_phrase_) {
        Voice& phrase = *phrases_[scramble(++phrases_played_) % phrases_.size()];
        alSourcei(music_, AL_BUFFER, static_cast<ALint>(buffer_of(phrase)));
        alSourcePlay(music_);
    }
}

void Soundscape::follow(const Camera& camera, float seconds, Volumes volumes) {
    constexpr float loops_a_second = 4;
    if (context_ == nullptr) {
        return;
    }
    alcSetThreadContext(context_);
    camera_ = camera;
    volumes_ = volumes;
    before_ = std::exchange(now_, seconds);
    follow_events();
    if (scene_.figure(FigureNames::speed) > 0) {
        follow_creatures();
    }
    if (std::floor(now_ * loops_a_second) > std::floor(before_ * loops_a_second)) {
        std::ranges::for_each(voices_, [this](Voice& voice) { follow_loop(voice); });
    }
    follow_music();
}

std::vector<float> Soundscape::render(int samples) {
    std::vector<float> both_ears(std::size_t{2} * samples);
    if (context_ != nullptr) {
        alcRenderSamplesSOFT(device_, both_ears.data(), samples);
    }
    return both_ears;
}

} // namespace croft
