#!/usr/bin/env bash
# The sweep in docs/commands.md, as it stands there.
source "$(dirname "$0")/common.sh"
export PARALLEL_HOME=$work PATH=$build/bin:$PATH
sed -n '/^parallel /,/^```/p' "$source/docs/commands.md" | sed '$d' >sweep.sh
bash -e sweep.sh
[ "$(cat sweep-*.csv | grep -c '^48000,')" = 6 ]
if cmp -s sweep-1-6000.csv sweep-1-24000.csv || cmp -s sweep-1-6000.csv sweep-2-6000.csv; then exit 1; fi
