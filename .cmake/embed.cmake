# gauntlet_embed(<target> <function> BASE <folder> FILES <file>...)
#
# Compiles files into `target` and defines `EmbeddedFiles gauntlet::<function>()`, which lists them
# by their paths below BASE (see reference/embedded.hpp). A file may be a product of the build.
function(gauntlet_embed target function)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BASE FILES)
  set(assembly "")
  set(symbols "")
  set(entries "")
  set(index 0)
  foreach(file IN LISTS arg_FILES)
    file(RELATIVE_PATH path ${arg_BASE} ${file})
    set(symbol gauntlet_${function}_${index})
    string(APPEND assembly "${symbol}: .incbin \"${file}\"\n${symbol}_end:\n")
    string(APPEND symbols "extern const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "{\"${path}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES
    OBJECT_DEPENDS "${arg_FILES}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-O0;-Wno-overlength-strings")
endfunction()
