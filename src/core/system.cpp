#include <croft/core/error.hpp>
#include <croft/core/system.hpp>

#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>

#ifdef _WIN32
#define NOMINMAX
#include <io.h>
#include <psapi.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace croft {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    // It is only a hint, so a refusal does not matter.
    madvise(memory, size, MADV_HUGEPAGE);
#endif
}

#ifdef _WIN32

bool errors_go_to_a_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

std::int64_t peak_memory_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<std::int64_t>(counters.PeakWorkingSetSize);
}

double thread_seconds() {
    FILETIME made{};
    FILETIME ended{};
    FILETIME kernel{};
    FILETIME user{};
    GetThreadTimes(GetCurrentThread(), &made, &ended, &kernel, &user);
    return static_cast<double>(std::uint64_t{user.dwHighDateTime} << 32 | user.dwLowDateTime) / 1e7;
}

void sync_folder(const std::string& /*path*/) {}

/// The file has the rights of its folder.
void write_private_file(const std::string& path, std::string_view text) {
    const std::string draft = path + ".new";
    std::error_code fault = std::make_error_code(std::errc::io_error);
    if (const bool written = (std::ofstream(draft, std::ios::binary) << text << std::flush).good(); written) {
        std::filesystem::rename(draft, path, fault);
    }
    if (fault) {
        throw BadInput({"cannot write it: " + fault.message(), path});
    }
}

#else

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::int64_t peak_memory_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    return std::int64_t{usage.ru_maxrss} * 1024;
#endif
}

double thread_seconds() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

void sync_folder(const std::string& path) {
    const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    fsync(handle);
    close(handle);
}

void write_private_file(const std::string& path, std::string_view text) {
    if (std::error_code ignored;
        std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) {
        throw BadInput({"it is not a file, and will not be replaced", path});
    }
    std::string draft = path + ".XXXXXX";
    const int file = mkstemp(draft.data());
    const bool written = file >= 0 &&
                         std::cmp_equal(write(file, std::to_address(text.begin()), text.size()), text.size()) &&
                         fsync(file) == 0 && std::rename(draft.c_str(), path.c_str()) == 0;
    const int fault = errno;
    close(file);
    if (!written) {
        unlink(draft.c_str());
        throw BadInput({"cannot write it: " + std::generic_category().message(fault), path});
    }
    sync_folder(std::filesystem::absolute(path).parent_path().string());
}

#endif

} // namespace croft
