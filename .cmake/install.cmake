# The program, the C++ library for find_package(gauntlet), and their .deb and .tar.gz.

install(TARGETS gauntlet)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN counterexamples EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The program describes itself: each of these files is what one of its commands prints.
function(gauntlet_install_printed file folder)
  set(printed ${PROJECT_BINARY_DIR}/share/${file})
  add_custom_command(OUTPUT ${printed} COMMAND gauntlet ${ARGN} > ${printed} DEPENDS gauntlet)
  string(MAKE_C_IDENTIFIER "printed_${file}" target)
  add_custom_target(${target} ALL DEPENDS ${printed})
  install(FILES ${printed} DESTINATION ${folder})
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
gauntlet_install_printed(gauntlet.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
gauntlet_install_printed(gauntlet ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
gauntlet_install_printed(_gauntlet ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completion zsh)
gauntlet_install_printed(gauntlet.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)

# Installs `header` as <gauntlet/${name}>, and all that it includes below <gauntlet/detail/>.
function(gauntlet_install_header header name)
  get_property(done GLOBAL PROPERTY gauntlet_installed_headers)
  if(name IN_LIST done)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY gauntlet_installed_headers ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "#include \"[^\"]+\"" lines "${text}")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "#include \"(.+)\"" "\\1" included ${line})
    gauntlet_install_header(${included} detail/${included})
  endforeach()
  string(REPLACE "#include \"" "#include \"gauntlet/detail/" text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/include/gauntlet/${name} "${text}")
endfunction()

file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/include)
file(GLOB problems RELATIVE ${PROJECT_SOURCE_DIR}/cases cases/*)
foreach(problem IN LISTS problems)
  gauntlet_install_header(generator/property/${problem}.hpp ${problem}.hpp)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/gauntlet TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gauntlet)
set_target_properties(gauntlet_generator PROPERTIES EXPORT_NAME gauntlet)
install(TARGETS gauntlet_reference gauntlet_checker gauntlet_generator EXPORT gauntlet
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gauntlet NAMESPACE gauntlet:: FILE gauntlet-targets.cmake
        DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(gauntlet-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES .cmake/gauntlet-config.cmake ${PROJECT_BINARY_DIR}/gauntlet-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The gauntlet maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, g++, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "default-jdk-headless, nodejs, pypy3, rustc, libfmt-dev, librapidcheck-dev")
include(CPack)
