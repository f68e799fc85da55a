# A file's name says what it is, so adding one needs no change to the build:
#   x.cpp        product code
#   x_test.cpp   GoogleTest cases, linked into one program a folder
#   x_test.py    end-to-end tests of the built `gauntlet`
#   x_bench.cpp  a benchmark program, built with the tests
#   main.cpp     an entry point, which its own CMakeLists.txt names

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${GAUNTLET_WERROR}>:-Werror>)
# -O3 would only lengthen the first build.
add_compile_options($<$<CONFIG:Release>:-O2>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It fires within std::string: GCC bug 105329.
endif()

add_custom_target(unit_tests)

function(gauntlet_precompile target)
  if(GAUNTLET_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional>
                              <map> <mutex> <optional> <variant> <fmt/format.h> ${ARGN})
  endif()
endfunction()

# Adds the product code in the given folders to `target`.
function(gauntlet_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "(_test|_bench|/main)\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GAUNTLET_UNITY} UNITY_BUILD_MODE GROUP)
  gauntlet_precompile(${target})
endfunction()

# Registers the tests and benchmarks in the given folders, which exercise `target`.
function(gauntlet_tests target)
  if(NOT BUILD_TESTING)
    return()
  endif()
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder ${folder} ABSOLUTE)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER "${name}" name)

    file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(tests)
      add_executable(${name}_test ${tests})
      target_link_libraries(${name}_test PRIVATE ${target} GTest::gmock_main rapidcheck)
      target_compile_definitions(${name}_test PRIVATE GAUNTLET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
      # Tests spend their time in the code under test, so optimising them only slows the build.
      target_compile_options(${name}_test PRIVATE -O0)
      set_target_properties(${name}_test PROPERTIES UNITY_BUILD ${GAUNTLET_UNITY}
                                                    UNITY_BUILD_BATCH_SIZE 0)
      list(LENGTH tests count)
      if(count GREATER 2)
        gauntlet_precompile(${name}_test <gmock/gmock.h>)
      endif()
      add_dependencies(unit_tests ${name}_test)
      add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
      set_tests_properties(${name} PROPERTIES LABELS unit ENVIRONMENT
                           "RC_PARAMS=seed=1;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
    endif()

    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*_test.py)
    foreach(script IN LISTS scripts)
      get_filename_component(stem ${script} NAME_WE)
      string(REGEX REPLACE "_test$" "" stem ${stem})
      add_test(NAME ${name}.${stem} COMMAND Python3::Interpreter -B ${script})
      set_tests_properties(${name}.${stem} PROPERTIES ENVIRONMENT
        "GAUNTLET_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/runner/testing")
    endforeach()

    file(GLOB benchmarks CONFIGURE_DEPENDS ${folder}/*_bench.cpp)
    foreach(benchmark IN LISTS benchmarks)
      get_filename_component(stem ${benchmark} NAME_WE)
      add_executable(${stem} ${benchmark})
      target_link_libraries(${stem} PRIVATE ${target})
    endforeach()
  endforeach()
endfunction()
