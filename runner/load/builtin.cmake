file(GLOB_RECURSE packages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cases/*)
list(FILTER packages EXCLUDE REGEX "/__pycache__/")
gauntlet_embed(gauntlet_runner builtin_packages BASE ${PROJECT_SOURCE_DIR}/cases FILES ${packages})
