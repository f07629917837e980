#!/usr/bin/env bash
# The examples, built elsewhere on a package that has been installed and then moved.
source "$(dirname "$0")/common.sh"
quietly cmake --install "$build" --prefix first
mv first package
cp -r "$source/examples" .
cp "$source/tests/package/village.cpp.in" examples/village.cpp
printf 'add_executable(village village.cpp)\ntarget_link_libraries(village croft::engine croft::rules)\n' >>examples/CMakeLists.txt
quietly cmake -S examples -B out -G Ninja -DCMAKE_PREFIX_PATH="$work/package" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
quietly cmake --build out
if grep -E -- ' -(W|march|O|fvisibility)' out/compile_commands.json; then exit 1; fi

for name in navigation colony own_grid own_rule; do
    prints_its_output "examples/$name.cpp" "out/$name"
done
prints_its_output examples/from_c.c out/from_c
prints_its_output examples/tavern/main.cpp out/tavern why examples/tavern/evening.toml Ann --ticks 330
prints_its_output examples/plot_stocks.py python examples/plot_stocks.py package/lib/libcroft_c.so stocks.svg
[ "$(grep -c polyline stocks.svg)" = 4 ]
package/bin/croft run examples/mod/grove.toml | grep '2 of 2 met'
has_the_village_hash out/village
