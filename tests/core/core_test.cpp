#include <croft/core/detail/agenda.hpp>
#include <croft/core/named_state.hpp>
#include <croft/core/random.hpp>
#include <croft/core/spiral.hpp>
#include <croft/core/text.hpp>
#include <croft/core/text_file.hpp>
#include <croft/core/threads.hpp>
#include <croft/core/visitor.hpp>

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <set>

namespace croft {
namespace {

struct Sample {
    std::int64_t number = 0;
    std::string text;
    std::optional<Cell> cell;
    std::map<int, std::vector<Area>> areas;

    friend bool operator==(const Sample&, const Sample&) = default;
    void fields(auto& visit) {
        visit("number", number);
        visit("text", text);
        visit("cell", cell);
        visit("areas", areas);
    }
};

Visit visiting(Sample& sample) {
    return [&](Visitor& visit) { sample.fields(visit); };
}

TEST(Text, PrintableTextIsValidUtf8WithNoControlCharacters) {
    EXPECT_EQ(printable("Ren\xc3\xa9 \xf0\x9f\x98\x80"), "Ren\xc3\xa9 \xf0\x9f\x98\x80");
    EXPECT_EQ(printable("Ren\xe9"), R"(Ren\xe9)");
    EXPECT_EQ(printable("\x1b[2J\x7f"), R"(\x1b[2J\x7f)");
    EXPECT_EQ(printable("\xc2\x9b[\xc2\xa0"), "\\xc2\\x9b[\xc2\xa0");
    EXPECT_EQ(printable("\xed\xa0\x80 \xc0\xaf \xe2\x82"), R"(\xed\xa0\x80 \xc0\xaf \xe2\x82)");
    EXPECT_EQ(printable(printable("\xe9\n")), printable("\xe9\n"));
}

TEST(Visitor, ReadsBackWhatItWrote) {
    for (const std::int64_t number : {-(1L << 61), -65L, 0L, 64L, 1L << 61}) {
        Sample written{number, std::string("a\0b", 3), Cell{-1, 7}, {{3, {{{1, 2}, {3, 4}}}}, {-9, {}}}};
        Sample read{5, "old", {}, {{1, {}}}};
        read_state(write_state(visiting(written)), visiting(read));
        EXPECT_EQ(read, written);
    }
}

TEST(Visitor, HashesEveryField) {
    std::vector<Sample> samples{
        {}, {.number = 1}, {.text = "a"}, {.cell = Cell{}}, {.areas = {{0, {}}}}, {.areas = {{0, {{}}}}}};
    std::set<std::uint64_t> hashes;
    for (Sample& sample : samples) {
        hashes.insert(hash_state(visiting(sample)));
    }
    EXPECT_EQ(hashes.size(), samples.size());
}

TEST(Visitor, RefusesStateThatIsCutShort) {
    Sample sample{1000, "some text", Cell{1, 2}};
    for (Bytes bytes = write_state(visiting(sample)); !bytes.empty();) {
        bytes.pop_back();
        EXPECT_THROW(read_state(bytes, visiting(sample)), std::logic_error);
    }
}

TEST(Spiral, VisitsEachCellOnceAndRingByRing) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const Area bounds{{0, 0}, {random.below(12), random.below(12)}};
        const Cell centre{random.below(bounds.width()), random.below(bounds.height())};
        std::vector<Cell> cells;
        spiral(centre, bounds, 99, [&](Cell cell) { return cells.emplace_back(cell), true; });
        EXPECT_EQ(std::ssize(cells), bounds.cell_count());
        EXPECT_EQ(std::set(cells.begin(), cells.end()).size(), cells.size());
        EXPECT_TRUE(std::ranges::is_sorted(cells, {}, [&](Cell cell) { return steps_between(cell, centre); }));
    }
}

TEST(Agenda, GivesEntriesOnTheirTickInOrder) {
    Agenda agenda;
    for (const std::uint32_t index : {700, 3, 64, 3}) {
        agenda.add(index, 5);
    }
    std::vector<std::uint32_t> due;
    agenda.take(4, due);
    EXPECT_TRUE(due.empty());
    agenda.take(5, due);
    EXPECT_EQ(due, (std::vector<std::uint32_t>{3, 64, 700}));
}

TEST(Agenda, TakesEntriesFromManyThreadsAtOnce) {
    constexpr std::uint32_t count = 30'000;
    Agenda agenda;
    agenda.reserve(count);
    Threads(4).for_each(count, 1, [&](std::size_t i, int) {
        const auto index = static_cast<std::uint32_t>(i * 7 % count);
        agenda.add(index, index % 3);
    });
    std::vector<std::uint32_t> due;
    agenda.take(1, due);
    ASSERT_EQ(due.size(), count / 3);
    for (std::uint32_t i = 0; i < due.size(); ++i) {
        ASSERT_EQ(due[i], 3 * i + 1);
    }
    agenda.take(1, due);
    EXPECT_TRUE(due.empty());
}

TEST(Text, SuggestsTheNearMatchOrListsTheChoices) {
    const std::vector<std::string> known{"log", "stick", "colonist"};
    EXPECT_EQ(unknown_name("kind", "colonsit", known), R"(unknown kind "colonsit"; did you mean "colonist"?)");
    EXPECT_EQ(unknown_name("kind", "dragon", known), R"(unknown kind "dragon"; the choices are log, stick, colonist)");
}

TEST(Text, KeepsControlCharactersOffTheTerminal) {
    EXPECT_EQ(in_quotes("a\x1b[2J\n"), R"("a\x1b[2J\x0a")");
}

TEST(Lines, CountsEveryKindOfLineEnding) {
    Lines lines("a\r\n\r\n b \rc\n\nd");
    for (const auto& [text, number] : {std::pair{"a", 1}, {"b", 3}, {"c", 4}, {"d", 6}, {"", 6}}) {
        EXPECT_EQ(lines.next(), text);
        EXPECT_EQ(lines.number(), number);
    }
}

TEST(NamedState, IsTheSameWhenPackedInPieces) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> pairs(150'000);
    Random random(1);
    std::ranges::generate(pairs, [&] { return std::pair{random.bits(), random.bits()}; });
    std::string text(700'000, 'a');
    const Visit visit = [&](Visitor& visitor) {
        visitor("pairs", pairs);
        visitor("text", text);
    };
    std::size_t longest = 0;
    const Bytes pieces = write_named(visit, [&](std::span<const std::byte> piece) {
        longest = std::max(longest, piece.size());
        return Bytes(piece.begin(), piece.end());
    });
    EXPECT_TRUE(pieces == write_named(visit));
    EXPECT_LT(longest, pieces.size() / 4);
}

TEST(Threads, DoEachItemOnce) {
    Threads threads(4);
    std::vector<int> visits(10'000);
    threads.for_each(visits.size(), 16,
                     [&](std::size_t item, int thread) { visits[item] += thread >= 0 && thread < 4 ? 1 : 100; });
    EXPECT_EQ(std::ranges::count(visits, 1), 10'000);
}

} // namespace
} // namespace croft
