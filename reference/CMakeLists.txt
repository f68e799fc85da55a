add_library(gauntlet_reference STATIC)
gauntlet_sources(gauntlet_reference . text format robots vacuum snake)
target_include_directories(gauntlet_reference PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(gauntlet_reference PUBLIC cxx_std_20)
target_link_libraries(gauntlet_reference PUBLIC fmt::fmt PRIVATE ICU::uc)
if(GAUNTLET_SANITIZE)
  # Every layer links this one; the small programs that run inside the sandbox do not.
  target_compile_options(gauntlet_reference PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(gauntlet_reference PUBLIC -fsanitize=address,undefined)
endif()

file(GLOB formats CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cases/*/input.format)
gauntlet_embed(gauntlet_reference builtin_formats BASE ${PROJECT_SOURCE_DIR}/cases FILES ${formats})

gauntlet_tests(gauntlet_reference . text format robots vacuum snake)
