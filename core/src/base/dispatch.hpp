// Chooses among the builds of a kernel at run time.
//
// A kernel is a function template over Isa. Its header declares it, and its *_kernel.cpp, which is
// compiled once per instruction set, defines the specialisation for `compiled_isa`.
#pragma once

#include <cstdint>

namespace hitspark {

enum class Isa : std::uint8_t { sse2, avx2, avx512, neon };

Isa active_isa() noexcept;

template <class Call>
decltype(auto) dispatch(const Call& call) {
#if defined(__aarch64__) || defined(_M_ARM64)
  return call.template operator()<Isa::neon>();
#else
  switch (active_isa()) {
    case Isa::avx512:
      return call.template operator()<Isa::avx512>();
    case Isa::avx2:
      return call.template operator()<Isa::avx2>();
    default:
      return call.template operator()<Isa::sse2>();
  }
#endif
}

}  // namespace hitspark
