file(GLOB page_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
gauntlet_embed(gauntlet_runner page_files BASE ${CMAKE_CURRENT_LIST_DIR}/page FILES ${page_sources})
