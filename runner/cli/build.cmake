add_executable(gauntlet cli/main.cpp)
target_link_libraries(gauntlet PRIVATE gauntlet_runner)
set_target_properties(gauntlet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
