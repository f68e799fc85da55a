set(folders . edit plain shrink infer guide steer robots vacuum snake property)

add_library(gauntlet_generator STATIC)
gauntlet_sources(gauntlet_generator ${folders})
target_link_libraries(gauntlet_generator PUBLIC gauntlet_checker rapidcheck)

gauntlet_tests(gauntlet_generator ${folders})
