# What every cross build on Debian shares. A toolchain file names its compilers and
# CMAKE_FIND_ROOT_PATH, then includes this.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

set(CMAKE_PROJECT_hitspark_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake)

# GoogleTest has to be compiled for the target, from the sources in Debian's googletest package.
set(FETCHCONTENT_SOURCE_DIR_GTEST /usr/src/googletest CACHE PATH "GoogleTest's sources")
