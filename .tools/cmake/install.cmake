# Installs the headers, the command, and files for find_package and pkg-config. Every path in them
# is relative, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/takeaway)

install(DIRECTORY include/takeaway TYPE INCLUDE)
install(TARGETS takeaway takeaway_big EXPORT takeaway_targets)
install(EXPORT takeaway_targets NAMESPACE takeaway:: FILE takeaway-targets.cmake
        DESTINATION ${config_dir})
write_basic_package_version_file(takeaway-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/takeaway-config.cmake ${CMAKE_CURRENT_LIST_DIR}/compiled.cmake
              ${PROJECT_BINARY_DIR}/takeaway-config-version.cmake DESTINATION ${config_dir})

file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/takeaway.pc.in takeaway.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/takeaway.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET takeaway_cli)
  install(TARGETS takeaway_cli)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The takeaway maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libboost-dev)
  include(CPack)
endif()
