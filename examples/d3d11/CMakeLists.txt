hitspark_require_headers(cxxopts cxxopts::cxxopts https://github.com/jarro2783/cxxopts.git v3.1.1
  include)
# stb has no releases, and a shallow clone cannot ask for a commit.
hitspark_require_headers(stb stb::stb https://github.com/nothings/stb.git master .)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.hlsl shaders/*.hlsli)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  file(READ ${shader} ${name})
endforeach()
configure_file(shaders/hlsl.hpp.in hlsl.hpp @ONLY)

# All but main, so that the tests draw with the same code.
file(GLOB sources CONFIGURE_DEPENDS art/*.cpp game/*.cpp gpu/*.cpp)
add_library(hitspark_d3d11_parts STATIC ${sources} window.cpp)
hitspark_configure(hitspark_d3d11_parts)
target_include_directories(hitspark_d3d11_parts PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(hitspark_d3d11_parts PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN)
target_link_libraries(hitspark_d3d11_parts PUBLIC hitspark::shared d3d11 d3dcompiler dxgi)

add_executable(hitspark_d3d11 main.cpp)
hitspark_configure(hitspark_d3d11)
hitspark_use_headers(hitspark_d3d11 cxxopts::cxxopts stb::stb)
target_compile_definitions(hitspark_d3d11 PRIVATE CXXOPTS_NO_REGEX STB_IMAGE_WRITE_IMPLEMENTATION)
target_link_libraries(hitspark_d3d11 PRIVATE hitspark_d3d11_parts)
add_custom_target(hitspark_d3d11_effects COMMAND ${CMAKE_COMMAND} -E copy_if_different
  ${CMAKE_CURRENT_SOURCE_DIR}/effects.json $<TARGET_FILE_DIR:hitspark_shared>/effects.json)
add_dependencies(hitspark_d3d11_effects hitspark_shared)
add_dependencies(hitspark_d3d11 hitspark_d3d11_effects)

if(HITSPARK_TESTS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/d3d11 tests)
endif()
