// What a player would hear, rendered through OpenAL's loopback device.
#include <croft/ui/sound.hpp>

#include <view/watched_colony.hpp>

namespace croft {
namespace {

struct Loudness {
    double left = 0;
    double right = 0;

    double both() const { return left + right; }
};

class Hearing {
public:
    explicit Hearing(const std::string& toml) : watched(toml) {
        watched.source.figures[FigureNames::speed] = 1;
        sound_.emplace(watched.see(), Soundscape::Output::memory);
    }

    /// Twenty frames and ticks to the second.
    Loudness listen(int seconds, Volumes volumes = {.music = 0}) {
        Loudness heard;
        for (int frame = 0; frame < 20 * seconds; ++frame) {
            watched.colony.run(1);
            watched.see();
            glide(watched.connection.scene, 0.05F, 20);
            now_ += 0.05F;
            sound_->follow(camera, now_, volumes);
            const std::vector<float> samples = sound_->render(samples_a_second / 20);
            for (std::size_t i = 0; i < samples.size(); i += 2) {
                heard.left += samples[i] * samples[i];
                heard.right += samples[i + 1] * samples[i + 1];
            }
        }
        return heard;
    }

    WatchedColony watched;
    Camera camera{.centre = {20, 5}};

private:
    std::optional<Soundscape> sound_;
    float now_ = 0;
};

std::string felling_at(int x) {
    return quiet(concat("map.size = [41, 9]\nthing.tree.health = 9000\nspawn = [{ kind = 'colonist', at = [", x,
                        ", 4] }, { kind = 'tree', at = [", x,
                        ", 5] }]\norder = [{ do = 'chop', area = [0, 0, 40, 8] }]"));
}

TEST(Sound, WorkIsHeardFromItsSideAndLessFromAfar) {
    const Loudness west = Hearing(felling_at(4)).listen(4);
    const Loudness east = Hearing(felling_at(36)).listen(4);
    EXPECT_GT(west.left, 2 * west.right);
    EXPECT_GT(east.right, 2 * east.left);
    Hearing zoomed_out(felling_at(4));
    zoomed_out.camera.zoom = 8;
    EXPECT_LT(zoomed_out.listen(4).both(), west.both() / 2);
}

TEST(Sound, FollowsItsVolumes) {
    const double full = Hearing(felling_at(20)).listen(4, {100, 100, 0}).both();
    EXPECT_GT(full, 1);
    EXPECT_NEAR(Hearing(felling_at(20)).listen(4, {100, 50, 0}).both(), full / 4, full / 20);
    EXPECT_LT(Hearing(felling_at(20)).listen(8, {0, 100, 100}).both(), 1e-6);
}

TEST(Sound, AnEmptyWorldIsSilentButForMusicAndThenItsFireAndAlarms) {
    const std::string toml = with_only("raids", R"(map.size = [41, 9]
        spawn = [{ kind = "tree", at = [20, 5] }])");
    EXPECT_GT(Hearing(toml).listen(9, {}).both(), 1);
    Hearing hearing(toml);
    EXPECT_LT(hearing.listen(9).both(), 1e-6);
    hearing.watched.colony.order(R"(do = "spawn", kind = "raider", at = [0, 0])");
    EXPECT_GT(hearing.listen(3).both(), 1);
    hearing.watched.colony.order(R"(do = "ignite", at = [20, 5])");
    hearing.listen(2);
    EXPECT_GT(hearing.listen(2).both(), 1);
}

TEST(Sound, EveryBuiltInOneCanBeHeardDoesNotClipAndHasACause) {
    WatchedColony watched("map.size = [1, 1]");
    const Scene& scene = watched.see();
    for (const auto& [name, sound] : scene.presentation().sounds) {
        const float peak =
            std::abs(std::ranges::max(synthesise(sound.tones), {}, [](float sample) { return std::abs(sample); }));
        EXPECT_GT(peak, 0.03F) << name;
        EXPECT_LT(peak, 1) << name;
        for (const std::string& action : sound.actions) {
            EXPECT_TRUE(std::ranges::contains(scene.welcome().actions, action)) << action;
        }
    }
}

} // namespace
} // namespace croft
