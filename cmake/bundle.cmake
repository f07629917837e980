# Installs `program` with every library that it takes from the conda environment, and their licences. It leaves the C
# library and the OpenGL driver to the player's system.
cmake_policy(VERSION 3.25)
set(root $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
list(GET fonts 0 font)
cmake_path(GET font PARENT_PATH tools)
cmake_path(GET tools PARENT_PATH tools)
if(NOT EXISTS ${tools}/conda-meta OR NOT CMAKE_HOST_LINUX)
  message(FATAL_ERROR "The player's archive is made on Linux, from the environment that ./croft installs.")
endif()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX clash
  PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|resolv)\\.so)")
# One library loads this by name.
list(APPEND libraries ${tools}/lib/libSDL3.so.0)
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${tools}/lib/libSDL3.so.0 RESOLVED_DEPENDENCIES_VAR more CONFLICTING_DEPENDENCIES_PREFIX clash
  PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|resolv)\\.so)")
list(APPEND libraries ${more})

file(INSTALL ${program} DESTINATION ${root}/bin USE_SOURCE_PERMISSIONS)
execute_process(COMMAND ${tools}/bin/patchelf --force-rpath --set-rpath $ORIGIN/../lib ${root}/bin/croft COMMAND_ERROR_IS_FATAL ANY)
set(shipped "")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(MAKE_DIRECTORY ${root}/lib)
  file(COPY_FILE ${library} ${root}/lib/${name})
  file(REAL_PATH ${library} real)
  cmake_path(GET real FILENAME real)
  list(APPEND shipped "lib/${real}")
endforeach()
file(GLOB binaries ${root}/bin/* ${root}/lib/*)

# Conda writes the environment's path into libraries, as the place of their data. On a player's machine that folder is
# missing, or is someone else's. X11 must find the system's locale data, which has the dead keys. The others are to read
# nothing: Croft needs no configuration, module or certificate of OpenSSL's, and a system's may not suit this OpenSSL.
# Slashes in front keep each path at its length, so that nothing in the file moves.
set(replace_prefix [[
import pathlib, sys
file, old, new = pathlib.Path(sys.argv[1]), sys.argv[2].encode(), sys.argv[3].encode()
assert len(new) <= len(old)
file.write_bytes(file.read_bytes().replace(old, new.rjust(len(old), b"/")))
]])
foreach(binary IN LISTS binaries)
  if(binary MATCHES "/libX11[^/]*$")
    set(prefix /usr)
  else()
    set(prefix /none)
  endif()
  execute_process(COMMAND ${tools}/bin/python -c "${replace_prefix}" ${binary} ${tools} ${prefix} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# Each binary names the versions of glibc whose symbols it takes.
set(versions "")
foreach(binary IN LISTS binaries)
  file(STRINGS ${binary} named REGEX "^GLIBC_[0-9.]+$")
  list(APPEND versions ${named})
endforeach()
list(SORT versions COMPARE NATURAL)
list(GET versions -1 newest)
string(REPLACE GLIBC_ "" glibc ${newest})
file(WRITE ${root}/REQUIREMENTS.txt
  "Croft needs Linux with glibc ${glibc} or later. `ldd --version` shows yours.\n"
  "The game's window also needs a desktop, X11 or Wayland, with an OpenGL 3.3 driver.\n")

# What is compiled into the program comes with a licence too.
foreach(font IN LISTS fonts)
  cmake_path(GET font FILENAME name)
  list(APPEND shipped fonts/${name})
endforeach()
list(APPEND shipped include/toml++/toml.h include/xxhash.h include/CLI/CLI.hpp include/nlohmann/json.hpp include/boost/version.hpp)
include(${CMAKE_CURRENT_LIST_DIR}/licences.cmake)
