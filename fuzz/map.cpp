#include <croft/scenario/moving_ai.hpp>

#include <sys/mman.h>
#include <unistd.h>

using namespace croft;

extern "C" int LLVMFuzzerTestOneInput(const char* text, std::size_t size) {
    const int file = memfd_create("map", 0);
    require(std::cmp_equal(write(file, text, size), size), "no room for the input");
    const std::string path = concat("/proc/self/fd/", file);
    const auto layout = read_moving_ai_map(path);
    require(!layout || layout->letters.size() == layout->size.cell_count(), "a map is not of its own size");
    std::ignore = read_moving_ai_queries(path, Size{4, 2});
    close(file);
    return 0;
}
