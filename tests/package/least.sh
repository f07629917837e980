#!/usr/bin/env bash
# What a build can do without: croft::nav has no need of toml++, and a compiler that is too old is told so.
source "$(dirname "$0")/common.sh"
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

mkdir game hashing
cp "$(cached XXHASH_INCLUDE_DIR)/xxhash.h" hashing
cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game CXX)
add_subdirectory("$source" croft)
if(TARGET croft::content)
  message(FATAL_ERROR "toml++ was not hidden")
endif()
add_executable(navigation "$source/examples/navigation.cpp")
target_link_libraries(navigation croft::nav)
END
quietly cmake -S game -B out -G Ninja -DCMAKE_IGNORE_PATH="$(cached TOML_INCLUDE_DIR)" -DCMAKE_INCLUDE_PATH="$work/hashing"
quietly cmake --build out
if ninja -C out -t deps | grep -F toml++; then exit 1; fi
prints_its_output "$source/examples/navigation.cpp" out/navigation

# The last standard named is the one that holds.
printf '#!/bin/sh\nexec "%s" "$@" -std=c++20\n' "$(cached CMAKE_CXX_COMPILER)" >old-compiler
chmod +x old-compiler
if cmake -S game -B old -G Ninja -DCMAKE_CXX_COMPILER="$work/old-compiler" >log 2>&1; then exit 1; fi
tr -s ' \n' ' ' <log | grep -q 'too old for Croft'
