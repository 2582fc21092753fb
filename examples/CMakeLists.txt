add_executable(hitspark_example c/main.c)
hitspark_configure(hitspark_example)
target_link_libraries(hitspark_example PRIVATE hitspark::shared)

if(WIN32)
  add_subdirectory(d3d11)
endif()
