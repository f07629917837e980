#!/usr/bin/env bash
# The player's archive, unpacked elsewhere and run with an empty environment.
source "$(dirname "$0")/common.sh"
quietly cpack --config "$build/CPackConfig.cmake" -B .
mkdir 'a folder'
tar -xzf croft-*-Linux.tar.gz -C 'a folder' --strip-components 1
if env -i /usr/bin/ldd 'a folder/bin/croft' | grep -F -e "$source" -e 'not found'; then exit 1; fi
for package in imgui glfw openssl tbb font-ttf-ubuntu; do
    [ -n "$(ls "a folder/licences/$package")" ]
done
has_the_village_hash env -i "$work/a folder/bin/croft"
