#include "base/dispatch.hpp"

#include <array>
#include <cstdlib>
#include <cstring>

#include "hitspark/runtime.hpp"

#ifdef _MSC_VER
#include <xsimd/xsimd.hpp>
#endif

namespace hitspark {
namespace {

constexpr std::array<const char*, 4> isa_names{"sse2", "avx2", "avx512", "neon"};

Isa widest_isa() {
#if defined(__aarch64__) || defined(_M_ARM64)
  return Isa::neon;
#elif defined(_MSC_VER)
  const auto cpu = xsimd::available_architectures();
  return cpu.avx512bw ? Isa::avx512 : cpu.avx2 ? Isa::avx2 : Isa::sse2;
#else
  // Unlike xsimd 8, these also ask whether the operating system saves the wide registers.
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Isa::sse2;
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
  return avx512 ? Isa::avx512 : Isa::avx2;
#endif
}

Isa choose_isa() {
  const Isa widest = widest_isa();
  const char* cap = std::getenv("HITSPARK_SIMD");
  if (cap == nullptr || widest == Isa::neon) return widest;
  for (std::size_t level = 0; level < static_cast<std::size_t>(widest); ++level) {
    if (std::strcmp(cap, isa_names[level]) == 0) return static_cast<Isa>(level);
  }
  return widest;
}

}  // namespace

Isa active_isa() noexcept {
  static const Isa isa = choose_isa();
  return isa;
}

const char* simd_level() noexcept { return isa_names[static_cast<std::size_t>(active_isa())]; }

}  // namespace hitspark
