# What `cmake --install` and CPack deliver. The installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hitspark)
set(pkg_config_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY capi/include/ core/include/ TYPE INCLUDE)
# The JavaScript binding is of no use without its WebAssembly, and has a package of its own.
install(DIRECTORY bindings DESTINATION ${CMAKE_INSTALL_DATADIR}/hitspark PATTERN js EXCLUDE)

# The C++ API is exported apart, because only it needs glm.
set_target_properties(hitspark_core PROPERTIES EXPORT_NAME core)
install(TARGETS hitspark_shared hitspark_static EXPORT hitspark-c-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS hitspark_core EXPORT hitspark-core-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hitspark-c-targets NAMESPACE hitspark:: DESTINATION ${config_folder})
install(EXPORT hitspark-core-targets NAMESPACE hitspark:: DESTINATION ${config_folder})

write_basic_package_version_file(hitspark-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/hitspark-config.cmake ${PROJECT_BINARY_DIR}/hitspark-config-version.cmake
  DESTINATION ${config_folder})

file(RELATIVE_PATH libraries_to_headers
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM hitspark_static_needs PREPEND -l REGEX "^[^-/]")
list(JOIN hitspark_static_needs " " private_libraries)
configure_file(cmake/hitspark.pc.in hitspark.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hitspark.pc DESTINATION ${pkg_config_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
