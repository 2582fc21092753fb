// How the library uses the machine: instruction sets, memory and threads. None changes a result.
#pragma once

#include <cstdint>
#include <memory>

#include "hitspark/types.hpp"

namespace hitspark {

/// The instruction set that the kernels use: "avx512", "avx2", "sse2" or "neon". It is the widest
/// that the CPU has, unless the environment variable HITSPARK_SIMD names a narrower one.
const char* simd_level() noexcept;

/// Makes the whole process take the library's memory from the host. Two nulls restore operator new.
/// Call it before any other thread uses the library. It is refused while the library holds memory.
void set_allocator(hsp_allocate allocate, hsp_release release, void* context = nullptr);

/// Where large batches run. Copies share one pool. By default, all runs on the calling thread.
class Jobs {
 public:
  /// Runs everything on the calling thread.
  Jobs() = default;

  /// A pool in which `threads` threads work, the caller's included. While it is busy with another
  /// caller, and in a forked child, batches run on the calling thread.
  explicit Jobs(std::uint32_t threads);

  /// The host's own job system. `context` must outlive every copy.
  Jobs(hsp_parallel_for parallel_for, void* context);

  /// Whether it shares work out at all.
  bool parallel() const noexcept { return parallel_for_ != nullptr; }

  /// Calls `task(batch, i)` for each i below `count`, and waits for them all.
  void run(hsp_task task, void* batch, std::uint32_t count) const;

 private:
  hsp_parallel_for parallel_for_ = nullptr;
  void* context_ = nullptr;
  std::shared_ptr<void> pool_;
};

}  // namespace hitspark
