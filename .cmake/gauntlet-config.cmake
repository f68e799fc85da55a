# find_package(gauntlet) gives the target gauntlet::gauntlet.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(ICU COMPONENTS uc)
find_dependency(rapidcheck)
include(${CMAKE_CURRENT_LIST_DIR}/gauntlet-targets.cmake)
