// The manual's code is taken from files that are compiled, and its scenarios and content are read.
#include <support/colony.hpp>
#include <support/process.hpp>

#include <filesystem>

namespace croft {
namespace {

namespace fs = std::filesystem;

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
}

void each_block(const std::string& language, const std::function<void(const std::string&)>& check) {
    int blocks = 0;
    for (const auto& page : fs::directory_iterator(CROFT_SOURCE_DIR "/docs")) {
        const std::string text = page.path().extension() == ".md" ? bytes_of(page.path()) : "";
        const std::string fence = concat("```", language, "\n");
        for (std::size_t start = text.find(fence); start != std::string::npos;
             start = text.find(fence, start), ++blocks) {
            start += fence.size();
            SCOPED_TRACE(page.path());
            check(text.substr(start, text.find("```", start) - start));
        }
    }
    EXPECT_GT(blocks, 0) << language;
}

TEST(TheManual, QuotesCodeThatIsCompiled) {
    std::string code = bytes_of(CROFT_SOURCE_DIR "/tests/store/world_file_test.cpp");
    for (const auto& file : fs::recursive_directory_iterator(CROFT_SOURCE_DIR "/examples")) {
        code += file.is_regular_file() ? bytes_of(file.path()) : "";
    }
    code = without_spaces(code);
    for (const char* language : {"cpp", "c"}) {
        each_block(language,
                   [&](const std::string& block) { EXPECT_TRUE(code.contains(without_spaces(block))) << block; });
    }
}

TEST(TheManual, HasTomlThatLoads) {
    each_block("toml", [](const std::string& block) {
        EXPECT_EQ(fault_in(block.contains("[map]") ? block : "map.size = [9, 9]\n" + block), "") << block;
    });
}

} // namespace
} // namespace croft
