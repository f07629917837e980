#!/usr/bin/env bash
# The player's archive, unpacked elsewhere and run with an empty environment.
source "$(dirname "$0")/common.sh"
quietly cpack --config "$build/CPackConfig.cmake" -B .
mkdir 'a folder'
tar -xzf croft-*-Linux.tar.gz -C 'a folder' --strip-components 1
if env -i /usr/bin/ldd 'a folder/bin/croft' | grep -F -e "$source" -e 'not found'; then exit 1; fi
has_the_village_hash env -i "$work/a folder/bin/croft"

# No file names the builder's environment, and X11 looks for the system's locale data.
if grep -rlF "$source/.env" 'a folder'; then exit 1; fi
grep -qaP '\x00/+usr/share/X11/locale\x00' 'a folder/lib/libX11.so.6'
grep -qaP 'OPENSSLDIR: "/+none/ssl"' 'a folder/lib/libcrypto.so.3'

# OpenSSL serves and joins with no configuration.
env -i 'a folder/bin/croft' serve tiny_colony --save shared.croft --port 0 --invite-file invite 2>served &
server=$!
trap 'kill $server 2>/dev/null || true; wait; rm -rf "$work"' EXIT
until [ -s invite ]; do
    kill -0 $server || { cat served; exit 1; }
    sleep 0.1
done
quietly env -i 'a folder/bin/croft' join --invite-file invite --headless
kill $server
wait $server

glibc=$(readelf --version-info 'a folder'/{bin,lib}/* | grep -oP 'Name: GLIBC_\K[0-9.]+' | sort -V | tail -n 1)
grep -qF "glibc $glibc or later" 'a folder/REQUIREMENTS.txt'

for package in imgui glfw openssl tbb font-ttf-ubuntu $(cut -d ' ' -f 1 'a folder/licences/README.txt'); do
    [ -n "$(find "a folder/licences/$package" -type f -size +0)" ]
done
for package in libgcc libstdcxx; do
    grep -q 'END OF TERMS AND CONDITIONS' "a folder/licences/$package/COPYING3"
    grep -q 'GCC RUNTIME LIBRARY EXCEPTION' "a folder/licences/$package/RUNTIME.LIBRARY.EXCEPTION"
done

# A library with no licence text, or with no package, stops the build.
mkdir -p bare/conda-meta bare/info
echo '{"name": "bare", "version": "1", "license": "MIT", "extracted_package_dir": "'"$work"'/bare", "files": ["lib/bare.so"]}' \
    >bare/conda-meta/bare.json
for library in lib/bare.so lib/stray.so; do
    if cmake -Dtools="$work/bare" -Droot="$work/out" -Dshipped=$library -P "$source/cmake/licences.cmake" 2>log; then exit 1; fi
    tr -s '\n ' ' ' <log | grep -q 'no licence text'
done
