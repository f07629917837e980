#!/usr/bin/env bash
# Runs clang-tidy on one source file for ./check, unless it has passed with the same text, headers and settings.
set -euo pipefail
file=$1
object=$(find build/release -name '*.cpp.o' | grep -E "CMakeFiles/[^/]+/(__/|${file%%/*}/)*${file#*/}.o$" | head -n 1)
inputs=$(cd build/release && ninja -t deps "${object#build/release/}" | sed -n 's/^  *//p' | grep -v '\.env/' | xargs -d '\n' cat | cksum)
passed=".cache/tidy/$(cat "$file" .clang-tidy environment.yml <(echo "$inputs") | cksum | tr ' ' -)"
if [ ! -f "$passed" ]; then
    report=$(clang-tidy --quiet -p build/release "--extra-arg=-isystem$PWD/.env/include" "$file" 2>&1) || { echo "$report"; exit 1; }
    mkdir -p .cache/tidy
    touch "$passed"
fi
