cmake_minimum_required(VERSION 3.22)
project(gauntlet VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Offline grader and test-case fuzzer for contest programs")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(GAUNTLET_UNITY "Compile each folder as one unit: a faster first build, slower edits" ON)
option(GAUNTLET_PRECOMPILE "Precompile the libraries' headers, for a build without unity" OFF)
option(GAUNTLET_SANITIZE "Check gauntlet's own memory use and undefined behaviour" OFF)
option(GAUNTLET_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(.cmake/dependencies.cmake)
include(.cmake/folders.cmake)
include(.cmake/embed.cmake)

# Each layer depends only on those before it.
add_subdirectory(reference)
add_subdirectory(checker)
add_subdirectory(generator)
add_subdirectory(runner)

include(.cmake/install.cmake)
