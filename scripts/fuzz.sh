#!/usr/bin/env bash
# Runs the fuzzers of the asan build for ./check, from a fixed seed. Its arguments go to libFuzzer. An input that fails
# is left in build/fuzz/.
set -euo pipefail
export UBSAN_OPTIONS=suppressions=$PWD/fuzz/overflow.supp
for target in ${FUZZERS:-snapshot scenario map request update}; do
    inputs=build/fuzz/$target
    rm -rf "$inputs" && mkdir -p "$inputs"
    case $target in
    scenario) cp fuzz/scenario.toml scenarios/tiny_colony.toml "$inputs" ;;
    map)
        printf 'type octile\nheight 2\nwidth 4\nmap\n..@.\nT...\n' >"$inputs/map"
        printf 'version 1\n0\ta.map\t4\t2\t0\t0\t3\t1\t3.41\n' >"$inputs/queries"
        ;;
    esac
    echo "Fuzzing $target..." >&2
    FIRST_INPUT=$inputs/first "build/asan/bin/fuzz_$target" -seed=1 -timeout=60 -rss_limit_mb=4096 \
        -artifact_prefix=build/fuzz/ "$@" "$inputs" >"$inputs.log" 2>&1 || { tail -n 60 "$inputs.log"; exit 1; }
    tail -n 1 "$inputs.log" >&2
done
