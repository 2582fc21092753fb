file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)

foreach(type SHARED STATIC)
  string(TOLOWER ${type} name)
  add_library(hitspark_${name} ${type} ${sources})
  add_library(hitspark::${name} ALIAS hitspark_${name})
  hitspark_configure(hitspark_${name})
  target_include_directories(hitspark_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
  target_include_directories(hitspark_${name} PRIVATE ${PROJECT_SOURCE_DIR}/core/src)
  target_link_libraries(hitspark_${name} PRIVATE hitspark::core)
endforeach()

target_compile_definitions(hitspark_shared PRIVATE HSP_BUILD_SHARED)
set_target_properties(hitspark_shared PROPERTIES
  OUTPUT_NAME hitspark VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
  set_target_properties(hitspark_shared PROPERTIES PREFIX "")
endif()
if(MINGW)
  target_link_options(hitspark_shared PRIVATE -static)
endif()
