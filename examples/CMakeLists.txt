# A project of its own, as yours would be. Croft's tests copy it elsewhere, and build it on an installed package.
cmake_minimum_required(VERSION 3.25)
project(croft_examples C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT TARGET croft::engine)
  find_package(croft REQUIRED COMPONENTS cli c)
endif()

add_executable(navigation navigation.cpp)
target_link_libraries(navigation PRIVATE croft::nav)

foreach(name colony own_grid own_rule)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE croft::engine croft::rules)
endforeach()

add_executable(tavern tavern/main.cpp tavern/tavern.cpp)
target_link_libraries(tavern PRIVATE croft::cli croft::rules)

add_executable(station station/main.cpp station/station.cpp)
target_link_libraries(station PRIVATE croft::cli croft::rules)

add_executable(from_c from_c.c)
target_link_libraries(from_c PRIVATE croft::c)
