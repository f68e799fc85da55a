# Static, so that it starts in any jail; small, because each program's peak memory starts at its.
file(GLOB supervisor_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_executable(gauntlet_supervisor ${supervisor_sources})
target_include_directories(gauntlet_supervisor PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(gauntlet_supervisor PRIVATE -Os -fno-sanitize=all)
target_link_options(gauntlet_supervisor PRIVATE -static -s -fno-sanitize=all LINKER:--gc-sections)

set(supervisor_folder ${CMAKE_CURRENT_BINARY_DIR}/supervisor)
set_target_properties(gauntlet_supervisor PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${supervisor_folder} UNITY_BUILD ${GAUNTLET_UNITY})
add_dependencies(gauntlet_runner gauntlet_supervisor)
gauntlet_embed(gauntlet_runner supervisor_files
  BASE ${supervisor_folder} FILES ${supervisor_folder}/gauntlet_supervisor)
