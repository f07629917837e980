find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /examples_0_1_0/)
add_executable(croft_tests ${sources} package/examples_0_1_0/tavern/tavern.cpp ../examples/station/station.cpp)
croft_target(croft_tests)
target_include_directories(croft_tests PRIVATE .)
target_include_directories(croft_tests SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
target_compile_definitions(croft_tests PRIVATE CROFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CROFT_PROGRAM="$<TARGET_FILE:croft>")
add_dependencies(croft_tests croft)
# The time goes in the libraries, so optimising the tests themselves would only slow the build.
target_compile_options(croft_tests PRIVATE -O0)
target_link_libraries(croft_tests PRIVATE croft::rules croft::cli croft::c GTest::gtest_main PNG::PNG ZLIB::ZLIB SQLite3::SQLite3 OpenSSL::SSL)
gtest_discover_tests(croft_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

if(NOT CROFT_EXAMPLES)
  return()
endif()

# Here the examples are only held to our warnings, and linted. They are run from outside the tree, by Package.installed.
foreach(example navigation colony own_grid own_rule tavern station from_c)
  croft_target(${example})
  target_compile_options(${example} PRIVATE -O0 -Wmissing-field-initializers)
endforeach()

function(croft_script_test name script)
  add_test(NAME ${name}.${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/${script}.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endfunction()
croft_script_test(Package installed)
# It is by far the longest, and would leave a core idle if it started last.
set_tests_properties(Package.installed PROPERTIES COST 300)
croft_script_test(Package archive)
croft_script_test(Package sweep)
croft_script_test(Package messages)
croft_script_test(LongPackage fetched)
croft_script_test(LongPackage least)
