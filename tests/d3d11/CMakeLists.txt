hitspark_require_library(GTest https://github.com/google/googletest.git v1.17.0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hitspark_d3d11_tests ${sources})
hitspark_configure(hitspark_d3d11_tests)
# Most of each file's time would go on the headers of Windows and GoogleTest.
set_target_properties(hitspark_d3d11_tests PROPERTIES UNITY_BUILD ON)
target_compile_definitions(hitspark_d3d11_tests PRIVATE HITSPARK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hitspark_d3d11_tests PRIVATE hitspark_d3d11_parts GTest::gtest)
