#include <croft/core/named_state.hpp>
#include <croft/core/random.hpp>

#include <gtest/gtest.h>

#include <map>

namespace croft {
namespace {

/// Names of every length up to 20, and for each, those that differ from it in one place.
std::vector<std::string> nearly_equal_names() {
    std::vector<std::string> names;
    for (std::size_t length = 0; length <= 20; ++length) {
        names.emplace_back(length, 'a');
        for (std::size_t place = 0; place < length; ++place) {
            names.emplace_back(length, 'a')[place] = 'b';
        }
    }
    return names;
}

TEST(NamedColumns, NamesThatNearlyAgreeKeepTheirOwnValuesInAnyOrder) {
    const std::vector<std::string> names = nearly_equal_names();
    std::map<std::string, std::vector<std::uint64_t>> written;
    Random random(1);
    const Bytes bytes = write_named([&](Visitor& visit) {
        for (std::size_t place = 0, turn = 0; turn < 20'000; ++turn) {
            place = (place + names.size() + random.between(-2, 3)) % names.size();
            visit(names[place], written[names[place]].emplace_back(random.bits() >> random.below(64)));
        }
    });
    const NamedState state(bytes);
    state.read([&](Visitor& visit) {
        for (const auto& [name, values] : written) {
            for (const std::uint64_t value : values) {
                std::uint64_t read = 0;
                visit(name, read);
                ASSERT_EQ(read, value) << name;
            }
        }
    });
    EXPECT_EQ(written.size(), names.size());
    EXPECT_TRUE(state.unread().empty());
}

} // namespace
} // namespace croft
