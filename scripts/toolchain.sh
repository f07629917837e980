# Sourced by ./croft and ./check, which set `root`. Installs environment.yml into .env/ if that is missing or stale,
# puts it on the PATH, and defines `build`. Everything that it prints goes to stderr.

tools="$root/.env"

# Two commands started together must not install or build over each other.
one_at_a_time() {
    mkdir -p "$root/build"
    (
        if command -v flock >/dev/null; then flock 9; fi
        "$@"
    ) 9>"$root/build/.lock" >&2 </dev/null
}

# An environment holds its own absolute path, so one that has moved is as stale as one from another list.
wanted_tools() {
    echo "$tools"
    cat "$root/environment.yml"
}

install_tools() {
    if wanted_tools | cmp -s - "$tools/.installed"; then return; fi
    local installer
    installer=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1 || true)
    if [ -z "$installer" ]; then
        echo "Croft gets its compiler and libraries with micromamba, mamba or conda, and found none of them."
        echo "Install micromamba (https://mamba.readthedocs.io, under Installation), then run this again."
        echo "To use your own packages instead, see docs/building.md."
        exit 1
    fi
    echo "Installing the toolchain into .env/ (once; about 2 GB)..."
    rm -rf "$tools" "$root"/build/*/
    "$installer" env create --yes --quiet --prefix "$tools" --file "$root/environment.yml"
    wanted_tools >"$tools/.installed"
}

configure_and_build() {
    local preset=$1 log="$root/build/$1.log"
    shift
    cd "$root"
    if [ ! -f "build/$preset/build.ninja" ] || [ CMakePresets.json -nt "build/$preset/build.ninja" ]; then
        cmake --preset "$preset" >"$log" 2>&1 || { cat "$log"; exit 1; }
        touch "build/$preset/build.ninja"
        echo "Building $preset (the first time takes a few minutes)..."
    fi
    if [ -t 2 ]; then
        ninja -C "build/$preset" -n "$@" | grep -q 'no work to do' || ninja -C "build/$preset" "$@"
    else
        ninja -C "build/$preset" "$@" >"$log" 2>&1 || { cat "$log"; exit 1; }
    fi
}

# build PRESET [TARGET...]
build() {
    one_at_a_time configure_and_build "$@"
}

one_at_a_time install_tools
export PATH="$tools/bin:$PATH" CC=gcc CXX=g++ CMAKE_PREFIX_PATH="$tools" CMAKE_CXX_COMPILER_LAUNCHER=ccache
export CCACHE_DIR="${CCACHE_DIR:-$root/.cache/ccache}" CCACHE_BASEDIR="$root"
unset CXXFLAGS CPPFLAGS LDFLAGS
