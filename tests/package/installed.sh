#!/usr/bin/env bash
# The examples, built elsewhere on a package that has been installed and then moved. Those of release 0.1.0 are kept as
# they were in examples_0_1_0, and must still compile and give their outputs.
source "$(dirname "$0")/common.sh"
quietly cmake --install "$build" --prefix first
mv first package

# try_examples FOLDER: builds a copy as a careful user would, and runs it. Any flag but that user's is one of ours.
try_examples() {
    rm -rf examples out
    cp -r "$1" examples
    cp "$source/tests/package/village.cpp.in" examples/village.cpp
    printf 'add_executable(village village.cpp)\ntarget_link_libraries(village croft::engine croft::rules)\n' >>examples/CMakeLists.txt
    quietly cmake -S examples -B out -G Ninja -DCMAKE_PREFIX_PATH="$work/package" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror"
    quietly cmake --build out
    if sed 's/ -Wall -Wextra -Werror//' out/compile_commands.json | grep -E -- ' -(W|march|O|fvisibility)'; then exit 1; fi
    if command -v clang++ >/dev/null; then
        find examples -name '*.cpp' -exec clang++ -std=c++23 -fsyntax-only -Wall -Wextra -Werror -Ipackage/include {} +
    fi

    for name in navigation colony own_grid own_rule; do
        prints_its_output "examples/$name.cpp" "out/$name"
    done
    prints_its_output examples/from_c.c out/from_c
    prints_its_output examples/tavern/main.cpp out/tavern why examples/tavern/evening.toml Ann --ticks 330
    prints_its_output examples/plot_stocks.py python examples/plot_stocks.py package/lib/libcroft_c.so stocks.svg
    [ "$(grep -c polyline stocks.svg)" = 4 ]
    package/bin/croft run examples/mod/grove.toml | grep '2 of 2 met'
}

try_examples "$source/tests/package/examples_0_1_0"
try_examples "$source/examples"
out/station run examples/station/shift.toml --audit | grep '8 of 8 met'
has_the_village_hash out/village
