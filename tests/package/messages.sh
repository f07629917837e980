#!/usr/bin/env bash
# State that cannot be saved, and a compiler that is too old, each get one plain message.
source "$(dirname "$0")/common.sh"
compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")

compile() { "$compiler" -fsyntax-only -I"$source/include" "$@" snippet.cpp >log 2>&1; }

# has_one_error WORDS
has_one_error() {
    if [ "$(grep -c 'error: ' log)" != 1 ] || ! grep -q "error: .*$1" log; then
        echo "expected one error, with '$1':"
        cat log
        exit 1
    fi
}

# compile_field TYPE
compile_field() {
    cat >snippet.cpp <<END
#include <croft/core/visitor.hpp>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
struct Plain { int number; };
struct State {
    $1 field{};
    void fields(auto& visit) { visit("field", field); }
};
void save(croft::Visitor& visit, State& state) { visit("state", state); }
END
    compile -std=c++23
}

# refuses TYPE WORDS
refuses() {
    compile_field "$1" || true
    has_one_error "$2"
}

compile_field 'std::map<std::string, std::set<int>>' || { cat log; exit 1; }
refuses 'std::vector<float>' 'Use an integer'
refuses 'int*' 'cannot save a pointer'
refuses 'std::unique_ptr<int>' 'cannot save a pointer'
refuses 'std::unordered_map<int, int>' 'Use std::map'
refuses 'std::optional<Plain>' 'has no field list'
refuses 'const int' 'Remove the const'

# Whichever header comes first, the message is the first error, and compiling stops there.
for header in "$source"/include/croft/*/*.hpp; do
    echo "#include \"$header\"" >snippet.cpp
    compile -std=c++20 || true
    sed -i '/stopping because of the error above/d' log
    has_one_error 'Croft needs C++23'
done
