// Replaces operator new, to count allocations and to make one of them fail.
#pragma once

struct Allocations {
  long made = 0, live = 0;
  /// The allocation with this value of `made` throws.
  long failing = -1;
};

extern Allocations allocations;
