#!/usr/bin/env bash
# Lists the members of public aggregates that have no default initialiser, and fails if there are any. Under -Wextra,
# each would give a warning to a user who leaves it out of a designated initialiser. A member
# that cannot be made from nothing cannot be left out, and needs none.
set -euo pipefail
all=$(mktemp --suffix .cpp)
trap 'rm -f "$all"' EXIT
find include -name '*.hpp' -not -path '*/detail/*' -printf '#include <%P>\n' >"$all"
found=$(clang-query "$all" -c 'set traversal IgnoreUnlessSpelledInSource' -c 'match fieldDecl(
    isExpansionInFileMatching("include/croft/.*hpp"), unless(isExpansionInFileMatching("/detail/")), isPublic(),
    unless(hasInClassInitializer(anything())), unless(hasType(referenceType())),
    unless(hasType(cxxRecordDecl(has(cxxConstructorDecl()), unless(has(cxxConstructorDecl(isDefaultConstructor())))))),
    hasParent(cxxRecordDecl(isStruct(), unless(has(cxxConstructorDecl())),
        unless(anyOf(isPrivate(), isProtected(), hasAncestor(cxxRecordDecl(isPrivate())), hasAncestor(functionDecl()))))))' \
    -- -std=c++23 -Iinclude 2>&1)
if [ "$(tr -d '\n' <<<"$found")" != "0 matches." ]; then
    sed 's/note: "root" binds here/this member needs a default initialiser, such as {}/' <<<"$found"
    exit 1
fi
