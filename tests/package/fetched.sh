#!/usr/bin/env bash
# The engine by FetchContent from a git URL, with every package that it should not need out of sight.
source "$(dirname "$0")/common.sh"
mkdir repository game
cp -r "$source"/{CMakeLists.txt,cmake,content,game,include,scenarios,src} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m test
cp "$source/tests/package/village.cpp.in" game/village.cpp
cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game CXX)
include(FetchContent)
FetchContent_Declare(croft GIT_REPOSITORY file://$work/repository GIT_TAG main)
FetchContent_MakeAvailable(croft)
add_executable(village village.cpp)
target_link_libraries(village croft::engine croft::rules)
foreach(part IN LISTS PARTS)
  get_target_property(type croft::\${part} TYPE)
endforeach()
END
quietly cmake -S game -B whole -G Ninja -DPARTS="nav;spatial;engine;rules;store;net;ui;cli;c"
quietly cmake -S game -B out -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_{SQLite3,zstd,OpenSSL,glfw3,PNG,GTest}=ON
quietly cmake --build out
has_the_village_hash out/village
