find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(croft_tests ${sources})
croft_target(croft_tests)
target_include_directories(croft_tests PRIVATE .)
target_compile_definitions(croft_tests PRIVATE CROFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CROFT_PROGRAM="$<TARGET_FILE:croft>")
add_dependencies(croft_tests croft)
# The time goes in the libraries, so optimising the tests themselves would only slow the build.
target_compile_options(croft_tests PRIVATE -O0)
target_link_libraries(croft_tests PRIVATE croft::rules croft::cli GTest::gtest_main nlohmann_json::nlohmann_json PNG::PNG
  SQLite3::SQLite3 OpenSSL::SSL)
gtest_discover_tests(croft_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

# Each example ends with a comment that says what it prints.
function(croft_example name)
  set(source ${PROJECT_SOURCE_DIR}/examples/${name}.cpp)
  add_executable(example_${name} ${source})
  croft_target(example_${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  add_dependencies(croft_tests example_${name})
  add_test(NAME Example.${name} COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:example_${name}> -DSOURCE=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/run_example.cmake)
endfunction()
croft_example(navigation croft::nav)
croft_example(own_rule croft::rules)
