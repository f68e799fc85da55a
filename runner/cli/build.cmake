file(GLOB example CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/example/*.*)
gauntlet_embed(gauntlet_runner example_files BASE ${CMAKE_CURRENT_LIST_DIR}/example
               FILES ${example})
add_executable(gauntlet cli/main.cpp)
target_link_libraries(gauntlet PRIVATE gauntlet_runner)
set_target_properties(gauntlet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
