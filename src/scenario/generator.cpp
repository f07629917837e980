#include <croft/core/random.hpp>
#include <croft/scenario/generator.hpp>

namespace croft {
namespace {

constexpr int one = 1 << 12;

/// Smooth noise from 0 to `one`, in integers, so that a seed gives the same land everywhere.
class Noise {
public:
    /// The largest features are about 2 to the power of `shift` cells across.
    Noise(Random& random, int shift) : key_(random.bits()), shift_(shift) {}

    int at(Cell cell) const {
        return (9 * octave(cell, shift_) + 5 * octave(cell, shift_ - 1) + 2 * octave(cell, shift_ - 2)) / 16;
    }
    /// From 0 to 99, unrelated from one cell to the next.
    int speck(Cell cell) const { return corner(cell, 0) * 100 / one; }

    /// The value that this percentage of the map lies below.
    int level(Size size, int percent) const {
        if (percent <= 0 || percent >= 100) {
            return percent <= 0 ? 0 : one + 1;
        }
        Random random(key_);
        std::vector<int> samples(4000);
        std::ranges::generate(samples, [&] { return at({random.below(size.width), random.below(size.height)}); });
        std::ranges::sort(samples);
        return samples[samples.size() * percent / 100];
    }

private:
    int corner(Cell cell, int shift) const {
        return static_cast<int>(scramble(key_ + (std::uint64_t{pack(cell)} << 8 | shift)) % one);
    }

    int octave(Cell cell, int shift) const {
        const auto blend = [shift](int from, int to, int place) {
            const int part = (place & ((1 << shift) - 1)) * one >> shift;
            return from + (to - from) * (part * part / one * (3 * one - 2 * part) / one) / one;
        };
        const Cell low{cell.x >> shift, cell.y >> shift};
        const int top = blend(corner(low, shift), corner(low + Cell{1, 0}, shift), cell.x);
        const int bottom = blend(corner(low + Cell{0, 1}, shift), corner(low + Cell{1, 1}, shift), cell.x);
        return blend(top, bottom, cell.y);
    }

    std::uint64_t key_;
    int shift_;
};

void lay_ground(Layout& layout, const Landscape& landscape, Random& random) {
    constexpr int slope = 16;
    const Size size = layout.size;
    const int scale = std::max(size.width, size.height) > 128 ? 6 : 5;
    const Noise height(random, scale);
    const Noise damp(random, scale - 1);
    const int deep = height.level(size, landscape.lakes);
    const int shallow = height.level(size, landscape.lakes * 5 / 4);
    const int shore = height.level(size, landscape.lakes * 7 / 4);
    const int scree = height.level(size, 100 - landscape.rock * 3 / 2);
    const int rock = height.level(size, 100 - landscape.rock);
    const int woods = damp.level(size, 100 - landscape.forest);
    size.area().each([&](Cell cell) {
        // The land levels off toward the clearing.
        const int beyond =
            landscape.clearing > 0
                ? square_root(Straight::of(gap(cell, {size.width / 2, size.height / 2}))) - landscape.clearing
                : slope;
        const int plain = (shore + scree) / 2;
        const int level = plain + (height.at(cell) - plain) * std::clamp(beyond, 0, slope) / slope;
        const int depth_in_woods = damp.at(cell) - woods;
        char letter = '.';
        if (level >= rock || level < deep) {
            const char stone = damp.at({cell.x * 5, cell.y * 5}) > one * 3 / 4 ? 'I' : 'R';
            letter = level < deep ? '~' : stone;
        } else if (level < shallow) {
            letter = ':';
        } else if (level < shore) {
            letter = depth_in_woods > -one / 16 ? '%' : ',';
        } else if (level >= scree && height.speck(cell) < 6) {
            letter = 'O';
        } else if (landscape.forest > 0 &&
                   damp.speck(cell) < (depth_in_woods < 0 ? 1 : std::min(30 + depth_in_woods / 10, 75))) {
            letter = 'T';
        }
        layout.letters[size.index(cell)] = beyond <= 0 ? '.' : letter;
    });
}

/// From one edge to the opposite one. `share` of `shares` says roughly where.
void cut_river(Layout& layout, Random& random, bool southward, int share, int shares, int clearing) {
    constexpr int ford_every = 48;
    const int length = southward ? layout.size.height : layout.size.width;
    const int breadth = southward ? layout.size.width : layout.size.height;
    const Noise bends(random, 6);
    const int middle = (breadth * (4 * share + 1) + random.below(2 * breadth)) / (4 * shares);
    const auto course = [&](int along) {
        return middle + (bends.at({along, 0}) - one / 2) * std::min(breadth / 2, 90) / one;
    };
    const int side = course(length / 2) < breadth / 2 ? -1 : 1;
    const auto centre = [&](int along) {
        const int berth = clearing + 5 - (along - length / 2) * (along - length / 2) / (3 * clearing + 1);
        return clearing > 0 ? breadth / 2 + side * std::max(side * (course(along) - breadth / 2), berth)
                            : course(along);
    };
    const int first_ford = random.below(std::min(length, ford_every));
    // The water spans both a row's centre and the next one's, so that there is no gap in a bend.
    const auto low = [&](int along) { return std::min(centre(along), centre(along + 1)) - 1; };
    const auto high = [&](int along) {
        return std::max(centre(along), centre(along + 1)) + 1 + (breadth > 128 ? bends.at({along, 999}) * 3 / one : 0);
    };
    for (int along = 0; along < length; ++along) {
        const bool ford = (along + ford_every - first_ford) % ford_every < 3;
        // Shallows touch all the water, corners too, so that a bank can be walked even through rock.
        const int before = std::max(along - 1, 0);
        const int first = std::max(std::min({low(before), low(along), low(along + 1)}) - 1, 0);
        const int last = std::min(std::max({high(before), high(along), high(along + 1)}) + 1, breadth - 1);
        for (int across = first; across <= last; ++across) {
            char& letter = layout.letters[layout.size.index(southward ? Cell{across, along} : Cell{along, across})];
            if (letter != '~') {
                letter = ford || across < low(along) || across > high(along) ? ':' : '~';
            }
        }
    }
}

} // namespace

Layout generate(const Landscape& landscape, std::uint64_t seed) {
    const Size size = landscape.size;
    require(size.valid(), "a map is from 1 to 8192 cells a side");
    Random random(seed, 0x6c616e64);
    Layout layout{size, std::string(size.cell_count(), '.')};
    lay_ground(layout, landscape, random);
    const int shorter = std::min(size.width, size.height);
    const int rivers = landscape.rivers.value_or(shorter < 24 ? 0 : 1 + shorter / 256);
    const bool southward = random.chance(50);
    for (int river = 0; river < rivers; ++river) {
        cut_river(layout, random, southward, river, rivers, landscape.clearing);
    }
    return layout;
}

} // namespace croft
