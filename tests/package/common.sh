# Sourced by the tests of what is shipped, which are given the source folder and the build folder.
set -euo pipefail
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# quietly COMMAND...: shows its output only if it fails.
quietly() { "$@" >log 2>&1 || { cat log; exit 1; }; }

# prints_its_output FILE COMMAND...: compares with the comment after "Output:" at the end of FILE.
prints_its_output() {
    local file=$1
    shift
    "$@" >printed
    sed -E '1,/^(\/\/|#) Output:$/d; s/^(\/\/|#) //' "$file" | diff - printed
}

hash_of() { "$@" run village --ticks 30000 --json | grep -o '"hash":"[0-9a-f]*"'; }

# has_the_village_hash COMMAND...
has_the_village_hash() {
    local ours theirs
    ours=$(hash_of "$build/bin/croft")
    theirs=$(hash_of "$@")
    [ "$ours" = "$theirs" ] || { echo "$theirs, where the checkout has $ours"; exit 1; }
}
