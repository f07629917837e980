// All that the libraries ask of the operating system beyond standard C++, but for the network.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace croft {

bool errors_go_to_a_terminal();
/// The most memory that this process has held.
std::int64_t peak_memory_bytes();
/// The processor time that the calling thread has used.
double thread_seconds();
/// Asks for huge pages under this memory, where the system has a way to.
void prefer_huge_pages(void* memory, std::size_t size);
/// Makes the names in a folder outlast a power cut, where the system has a way to.
void sync_folder(const std::string& path);
/// Replaces a file, all at once and durably, with one that only its owner can read. It throws BadInput.
void write_private_file(const std::string& path, std::string_view text);

} // namespace croft
