# Each target takes libFuzzer's arguments. scripts/fuzz.sh runs them.
function(croft_fuzzer name)
  if(CROFT_FUZZERS)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp) # so that every build compiles and lints it
    target_compile_options(fuzz_${name} PRIVATE -O0)
  endif()
  croft_target(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
endfunction()

add_library(fuzz_world OBJECT busy_world.cpp ../tests/world/random_colony.cpp)
croft_target(fuzz_world)
target_compile_options(fuzz_world PRIVATE -O0)
target_link_libraries(fuzz_world PUBLIC croft::rules croft::scenario)

croft_fuzzer(snapshot fuzz_world)
croft_fuzzer(scenario croft::rules croft::scenario)
croft_fuzzer(map croft::scenario)
croft_fuzzer(request fuzz_world croft::net)
croft_fuzzer(update fuzz_world croft::ui)
