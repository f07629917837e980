# Stops with a plain message, and not pages of errors, if the compiler or its library lacks the parts of C++23 that
# Croft uses. It tries them, as a new compiler may have been paired with an old library.
if(NOT CROFT_COMPILER_WORKS AND "cxx_std_23" IN_LIST CMAKE_CXX_COMPILE_FEATURES)
  try_compile(CROFT_COMPILER_WORKS SOURCE_FROM_CONTENT croft_probe.cpp [[
    #include <algorithm>
    #include <expected>
    #include <vector>
    int main() {
        std::vector<int> numbers(std::from_range, std::vector{1});
        numbers.append_range(std::vector{2});
        return std::expected<bool, int>(std::ranges::contains(numbers, 3)).value_or(false);
    }
  ]] CXX_STANDARD 23)
endif()
if(NOT CROFT_COMPILER_WORKS)
  message(FATAL_ERROR "This compiler or its standard library is too old for Croft, which needs C++23 as GCC 15 and Clang 22 have it. "
    "It is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, at ${CMAKE_CXX_COMPILER}. "
    "Set CXX to a newer one, and configure again in an empty build folder.")
endif()
