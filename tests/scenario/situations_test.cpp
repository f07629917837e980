// Each file in tests/situations is a test: it must meet its expectations, pass the audit, and show no nonsense.
#include "support/program_test.hpp"

#include <filesystem>

namespace croft {
namespace {

const std::filesystem::path situations_folder = CROFT_SOURCE_DIR "/tests/situations";

Keys situation_names() {
    Keys names;
    for (const auto& entry : std::filesystem::directory_iterator(situations_folder)) {
        if (entry.path().extension() == ".toml") {
            names.push_back(entry.path().stem().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

class Situation : public ProgramTest, public testing::WithParamInterface<std::string> {};

TEST_P(Situation, EndsAsExpected) {
    const std::string file = (situations_folder / (GetParam() + ".toml")).string();
    EXPECT_EQ(croft({"run", file, "--audit", "--sense", "--threads", "1"}), 0) << said;
    EXPECT_TRUE(mentions(said, "  expected  ")) << "a situation needs an `expect`";
    EXPECT_FALSE(mentions(said, "  skipped  "));
    EXPECT_FALSE(mentions(said, "the order was left undone"));
}

INSTANTIATE_TEST_SUITE_P(Each, Situation, testing::ValuesIn(situation_names()),
                         [](const auto& situation) { return situation.param; });

} // namespace
} // namespace croft
