#include <atomic>
#include <thread>

#include "support/support.hpp"

TEST(Jobs, RunEachTaskOnceEvenWithTwoCallers) {
  const Jobs jobs(3);
  const auto caller = [&] {
    std::array<std::atomic<int>, 50> runs{};
    const hsp_task count = [](void* batch, std::uint32_t i) {
      ++static_cast<std::atomic<int>*>(batch)[i];
    };
    for (int round = 0; round < 100; ++round) jobs.run(count, runs.data(), runs.size());
    for (const auto& times : runs) EXPECT_EQ(times, 100);
  };
  std::thread other(caller);
  caller();
  other.join();
}

TEST(Jobs, RefuseImpossibleCounts) {
  EXPECT_REFUSED(Jobs{0}, "threads must be positive");
  EXPECT_REFUSED(Jobs{HSP_MAX_THREADS + 1}, "threads must be at most 256");
}
