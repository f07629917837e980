# croft_target(TARGET [PUBLIC]): the language level and warnings of all our code. Only the level, and that only if
# PUBLIC, reaches those who link to it.
function(croft_target target)
  list(APPEND ARGN PRIVATE)
  list(GET ARGN 0 reach)
  target_compile_features(${target} ${reach} cxx_std_23)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" AND PROJECT_IS_TOP_LEVEL)
    # For popcnt and SSE4, which every x86-64 processor since 2011 has.
    target_compile_options(${target} PRIVATE -march=x86-64-v2)
  endif()
  # With CMAKE_UNITY_BUILD, each folder is one translation unit: most of the time goes on the standard headers.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# croft_publish(NAME PART): croft_NAME is croft::NAME, here and in the installed package, where it comes with PART.
function(croft_publish name part)
  add_library(croft::${name} ALIAS croft_${name})
  set_target_properties(croft_${name} PROPERTIES EXPORT_NAME ${name})
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS croft_${name} EXPORT croft-${part} DESTINATION lib COMPONENT package)
  else()
    set_target_properties(croft_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# croft_module(NAME [SHARED] [PART PART] [USES MODULE...] [LINKS LIBRARY...] [HEADERS_FROM FOLDER...]): the library
# croft::NAME, from src/NAME and include/croft/NAME. Its build fails if it includes a private header of another folder,
# or a header of a module that it does not use, directly or through another.
function(croft_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SHARED PART "USES;LINKS;HEADERS_FROM")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS src/${name}/*pp include/croft/${name}/*)
  set(allowed ${name})
  foreach(other IN LISTS arg_USES)
    get_target_property(inherited croft_${other} CROFT_ALLOWED)
    list(APPEND allowed ${inherited})
  endforeach()

  set(stamp ${PROJECT_BINARY_DIR}/${name}.includes)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${allowed}" -DSTAMP=${stamp} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  # As one of the library's sources, the check would make it wait until the modules that it uses had been built.
  add_custom_target(croft_${name}_includes DEPENDS ${stamp})

  list(TRANSFORM arg_USES PREPEND croft::)
  if(arg_SHARED)
    add_library(croft_${name} SHARED ${files})
    target_link_libraries(croft_${name} PRIVATE ${arg_USES})
    set_target_properties(croft_${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    croft_target(croft_${name} PRIVATE)
  else()
    add_library(croft_${name} STATIC ${files})
    target_link_libraries(croft_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
    croft_target(croft_${name} PUBLIC)
  endif()
  add_dependencies(croft_${name} croft_${name}_includes)
  # Any of them can go into someone's shared library, as an engine's plug-in is.
  set_target_properties(croft_${name} PROPERTIES CROFT_ALLOWED "${allowed}" POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(croft_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_include_directories(croft_${name} SYSTEM PRIVATE ${arg_HEADERS_FROM})
  list(APPEND arg_PART ${name})
  list(GET arg_PART 0 part)
  croft_publish(${name} ${part})
endfunction()

# croft_embed(TARGET FOLDER): gives TARGET the file FOLDER.inc, which holds {"name", "text"}, for each FOLDER/name.toml.
function(croft_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    cmake_path(GET file STEM name)
    string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${folder}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
