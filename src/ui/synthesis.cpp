#include <croft/ui/sound.hpp>

#include <cmath>
#include <numbers>

namespace croft {
namespace {

using Wave = Presentation::Tone::Wave;

constexpr float whole_turn = 2 * std::numbers::pi_v<float>;
/// In seconds. Anything quicker would click.
constexpr float quickest_edge = 0.004F;

std::size_t samples_in(float seconds) {
    return static_cast<std::size_t>(seconds * samples_a_second);
}

/// A pluck and a short noise die away. The others swell and fade, so that long ones can overlap in a loop.
float envelope_of(const Presentation::Tone& tone, float seconds) {
    const float share = seconds / tone.length;
    const float edges = std::min({1.F, seconds / quickest_edge, (tone.length - seconds) / quickest_edge});
    const bool is_struck = tone.wave == Wave::pluck || (tone.wave == Wave::noise && tone.length < 0.5F);
    return edges * (is_struck ? std::exp(-5 * share) : std::sqrt(std::max(std::sin(share * whole_turn / 2), 0.F)));
}

void add_tone(const Presentation::Tone& tone, std::uint64_t seed, std::span<float> samples) {
    float turns = 0;
    float muffled = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const float seconds = static_cast<float>(i) / samples_a_second;
        const float step = std::lerp(tone.from_hertz, tone.to_hertz, seconds / tone.length) / samples_a_second;
        turns = std::fmod(turns + step, 1.F);
        const auto harmonic = [&](float number) { return std::sin(number * turns * whole_turn); };
        float value = 0;
        switch (tone.wave) {
        case Wave::sine:
            value = harmonic(1);
            break;
        case Wave::pluck:
            value = 0.7F * harmonic(1) + std::exp(-6 * seconds) * (0.22F * harmonic(2) + 0.08F * harmonic(3));
            break;
        case Wave::reed:
            value = 0.55F * harmonic(1) + 0.25F * harmonic(2) + 0.15F * harmonic(3) + 0.05F * harmonic(5);
            break;
        case Wave::noise: {
            // Its pitch is where a filter begins to cut, which would also make it quieter.
            const float passed = std::min(step * whole_turn, 1.F);
            muffled += passed * (static_cast<float>(scramble(seed + i) % 2001) / 1000 - 1 - muffled);
            value = 0.8F * muffled / std::sqrt(passed);
            break;
        }
        }
        samples[i] += tone.loudness * envelope_of(tone, seconds) * value;
    }
}

} // namespace

std::vector<float> synthesise(std::span<const Presentation::Tone> tones) {
    std::vector<float> samples;
    for (std::uint64_t seed = 0; const Presentation::Tone& tone : tones) {
        const std::size_t first = samples_in(tone.start);
        samples.resize(std::max(samples.size(), first + samples_in(tone.length)));
        add_tone(tone, seed += 1 << 20, std::span(samples).subspan(first, samples_in(tone.length)));
    }
    for (float& sample : samples) {
        sample = std::tanh(sample);
    }
    return samples;
}

} // namespace croft
