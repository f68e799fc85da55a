file(GLOB exported CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exported/*.py
                                     ${CMAKE_CURRENT_LIST_DIR}/exported/*.sh)
gauntlet_embed(gauntlet_runner exported_files BASE ${CMAKE_CURRENT_LIST_DIR}/exported
               FILES ${exported})
