// Stops a compiler that cannot build Croft, with one message. Every header reaches this one before any of its own code.
#pragma once

#if __has_include(<version>)
#include <version>
#endif

#if !defined(__cpp_lib_expected) || !defined(__cpp_lib_containers_ranges) || !defined(__cpp_lib_ranges_contains)
#error "Croft needs C++23 (-std=c++23) and a standard library as new as that of GCC 15. See docs/building.md."
// Compilers carry on after an #error, and would bury it. They stop at a missing file.
#include <stopping because of the error above>
#endif
