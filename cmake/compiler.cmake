# The options that every target of this project is built with.
function(hitspark_configure target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99
    C_EXTENSIONS OFF
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise $<$<BOOL:${HITSPARK_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  else()
    # A fused or reordered operation rounds differently, whatever a parent project has asked for.
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wshadow $<$<BOOL:${HITSPARK_WERROR}>:-Werror>)
    # GCC 12 can drop the rounding from double to float and back when it pairs up scalar code.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  endif()
endfunction()

# Takes only the include folders of header-only libraries. Debian's xsimd target would also ask the
# linker for a library that does not exist.
function(hitspark_use_headers target)
  foreach(library IN LISTS ARGN)
    target_include_directories(${target} SYSTEM PRIVATE
      $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
  endforeach()
endfunction()

# Compiles each source once per instruction set, and adds the objects to `target`.
function(hitspark_add_kernels target)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(levels neon)
  else()
    set(levels sse2 avx2 avx512)
  endif()
  if(MSVC)
    set(flags_avx2 /arch:AVX2)
    set(flags_avx512 /arch:AVX512)
  else()
    # Kernels are optimised in every build type. Out-of-line copies of shared inline functions
    # would otherwise be compiled for AVX-512, and the linker might keep those for all callers.
    set(flags_all -O3 -Wno-psabi)
    set(flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
    set(flags_avx512 ${flags_avx2} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # Interleaves independent chains of operations, which GCC does not do on x86 by default.
      list(APPEND flags_all -fschedule-insns -fsched-pressure)
      # GCC 12 reports the deliberately undefined registers in its own intrinsics.
      list(APPEND flags_avx512 -Wno-maybe-uninitialized -Wno-uninitialized)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # GCC cannot align the Windows stack beyond 16 bytes.
      list(APPEND flags_all -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  foreach(level IN LISTS levels)
    set(objects ${target}_${level})
    add_library(${objects} OBJECT ${ARGN})
    hitspark_configure(${objects})
    target_compile_options(${objects} PRIVATE ${flags_all} ${flags_${level}})
    target_compile_definitions(${objects} PRIVATE HITSPARK_ISA=${level} HITSPARK_ISA_${level})
    target_include_directories(${objects} PRIVATE include src)
    hitspark_use_headers(${objects} glm::glm xsimd)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
