gauntlet_embed(gauntlet_runner toolchain_files BASE ${CMAKE_CURRENT_LIST_DIR}
               FILES ${CMAKE_CURRENT_LIST_DIR}/languages.yaml)
