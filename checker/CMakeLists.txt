add_library(gauntlet_checker STATIC)
gauntlet_sources(gauntlet_checker . robots vacuum snake)
target_link_libraries(gauntlet_checker PUBLIC gauntlet_reference)

gauntlet_tests(gauntlet_checker . robots vacuum snake)
