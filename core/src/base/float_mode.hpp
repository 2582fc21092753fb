#pragma once

#include <cstdint>

#if defined(_M_ARM64)
#include <intrin.h>
#elif !defined(__aarch64__)
#include <xmmintrin.h>
#endif

namespace hitspark {

/// Sets IEEE arithmetic for a scope: round to nearest, denormals kept, no traps. Engines often run
/// with flush-to-zero, which would change results. Every entry point and worker task opens with
/// one.
class FloatMode {
 public:
  FloatMode() : saved_(read()) {
    if (differs()) write(standard);
  }
  ~FloatMode() {
    if (differs()) write(saved_);
  }
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

 private:
#if defined(_M_ARM64)
  static constexpr std::uint64_t standard = 0, status_flags = 0;
  static std::uint64_t read() { return _ReadStatusReg(ARM64_FPCR); }
  static void write(std::uint64_t mode) { _WriteStatusReg(ARM64_FPCR, mode); }
#elif defined(__aarch64__)
  static constexpr std::uint64_t standard = 0, status_flags = 0;
  static std::uint64_t read() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
  static constexpr std::uint64_t standard = 0x1F80, status_flags = 0x3F;
  static std::uint64_t read() { return _mm_getcsr(); }
  static void write(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#endif

  bool differs() const { return (saved_ & ~status_flags) != standard; }

  std::uint64_t saved_;
};

}  // namespace hitspark
