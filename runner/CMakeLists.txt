# Each folder includes only those before it, which scripts/lint checks.
set(folders process sandbox language toolchain warm problem load export result judge search
            diagnose mutate classroom session report cli)

add_library(gauntlet_runner STATIC)
gauntlet_sources(gauntlet_runner ${folders})
target_compile_definitions(gauntlet_runner PRIVATE GAUNTLET_VERSION="${PROJECT_VERSION}")
# This layer mostly waits for other programs: -O1 builds far sooner and runs as fast.
target_compile_options(gauntlet_runner PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(gauntlet_runner PUBLIC
  gauntlet_generator Boost::filesystem Boost::program_options nlohmann_json::nlohmann_json
  PkgConfig::archive PkgConfig::pugixml PkgConfig::seccomp PkgConfig::sodium PkgConfig::yaml
  Threads::Threads)

# A folder that embeds files or builds a program of its own says so in a .cmake file.
file(GLOB extras CONFIGURE_DEPENDS */*.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

gauntlet_tests(gauntlet_runner ${folders})
