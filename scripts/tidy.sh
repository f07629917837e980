#!/usr/bin/env bash
# Runs clang-tidy for ./check on the source of one object file of the release build, unless it has passed with the same
# text, headers and settings.
set -euo pipefail
cd build/release
inputs=$(ninja -t deps "$1" | sed -n 's/^  *//p' | grep -v '\.env/')
passed="../../.cache/tidy/$(xargs -d '\n' cat ../../.clang-tidy ../../environment.yml <<<"$inputs" | cksum | tr ' ' -)"
if [ ! -f "$passed" ]; then
    report=$(clang-tidy --quiet -p . --config-file ../../.clang-tidy "--extra-arg=-isystem$PWD/../../.env/include" \
        "$(head -n 1 <<<"$inputs")" 2>&1) || { echo "$report"; exit 1; }
    mkdir -p "$(dirname "$passed")"
    touch "$passed"
fi
