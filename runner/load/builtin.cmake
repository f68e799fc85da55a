file(GLOB_RECURSE packages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cases/*)
list(FILTER packages EXCLUDE REGEX "/__pycache__/")
gauntlet_embed(gauntlet_runner builtin_packages BASE ${PROJECT_SOURCE_DIR}/cases FILES ${packages})
gauntlet_embed(gauntlet_runner loader_files BASE ${CMAKE_CURRENT_LIST_DIR}/embedded
               FILES ${CMAKE_CURRENT_LIST_DIR}/embedded/checktestdata.py)
