file(GLOB_RECURSE exported CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exported/*)
list(FILTER exported EXCLUDE REGEX "/__pycache__/")
gauntlet_embed(gauntlet_runner exported_files BASE ${CMAKE_CURRENT_LIST_DIR}/exported
               FILES ${exported})

file(GLOB reader CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reference/format/*.?pp
                                   ${PROJECT_SOURCE_DIR}/reference/text/violation.?pp)
list(FILTER reader EXCLUDE REGEX "_(test|bench)\\.cpp$")
gauntlet_embed(gauntlet_runner reader_sources BASE ${PROJECT_SOURCE_DIR} FILES ${reader})
