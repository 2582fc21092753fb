# hitspark::shared and hitspark::static are the C API, and need no other package.
# hitspark::core is the C++ API. Its headers include glm's, so it exists only where glm does, and
# find_package(hitspark COMPONENTS core) insists on it.
include(${CMAKE_CURRENT_LIST_DIR}/hitspark-c-targets.cmake)

if(NOT TARGET glm::glm)
  find_package(glm CONFIG QUIET)
endif()
if(TARGET glm::glm AND NOT TARGET hitspark::core)
  find_package(Threads REQUIRED)
  include(${CMAKE_CURRENT_LIST_DIR}/hitspark-core-targets.cmake)
  target_link_libraries(hitspark::core INTERFACE glm::glm)
endif()

foreach(hitspark_component IN LISTS hitspark_FIND_COMPONENTS)
  if(hitspark_FIND_REQUIRED_${hitspark_component} AND NOT TARGET hitspark::${hitspark_component})
    set(hitspark_FOUND OFF)
    set(hitspark_NOT_FOUND_MESSAGE
      "${hitspark_component} is missing. The components are shared, static and, with glm, core.")
  endif()
endforeach()
