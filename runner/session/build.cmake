file(GLOB example CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/example/*.*)
gauntlet_embed(gauntlet_runner example_files BASE ${CMAKE_CURRENT_LIST_DIR}/example
               FILES ${example})
