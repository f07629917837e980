# The window. Dear ImGui's own package file asks for back ends that are not used here, and ImPlot has none.
find_package(glfw3 REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui_impl_glfw.h REQUIRED)
foreach(name imgui implot epoxy)
  find_library(${name}_LIBRARY ${name} REQUIRED)
endforeach()
find_file(CROFT_FONT Ubuntu-M.ttf PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH /usr/share
  PATH_SUFFIXES fonts fonts/truetype/ubuntu DOC "The TrueType font that is built into the window" REQUIRED)

croft_module(ui USES net scenario)
target_include_directories(croft_ui SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
target_link_libraries(croft_ui PRIVATE glfw ${imgui_LIBRARY} ${implot_LIBRARY} ${epoxy_LIBRARY})
croft_embed(croft_ui game)

file(READ ${CROFT_FONT} font HEX)
string(REGEX REPLACE "(..)" "0x\\1," font "${font}")
file(CONFIGURE OUTPUT embedded/font.inc CONTENT "@font@" @ONLY)
