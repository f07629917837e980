file(GLOB sources CONFIGURE_DEPENDS *.cpp peers/*.cpp)
add_executable(croft_bench ${sources})
croft_target(croft_bench)
target_link_libraries(croft_bench PRIVATE croft::rules croft::ui)
target_include_directories(croft_bench SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_compile_definitions(croft_bench PRIVATE CROFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The peers get the best that any of our own code does, and each is compiled alone, as Boost is slow to.
file(GLOB peers peers/*.cpp)
set_source_files_properties(${peers} PROPERTIES COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)
