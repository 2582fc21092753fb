#include "robustness/allocations.hpp"

#include <cstdlib>
#include <new>

Allocations allocations;

// Inlined, these would look to GCC like a malloc that is paired with a delete.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  if (allocations.made++ == allocations.failing) throw std::bad_alloc();
  void* memory = nullptr;
  if (posix_memalign(&memory, static_cast<std::size_t>(alignment), size) != 0)
    throw std::bad_alloc();
  ++allocations.live;
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  allocations.live -= memory != nullptr;
  std::free(memory);
}

void* operator new(std::size_t size) { return operator new (size, std::align_val_t{16}); }
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  operator delete(memory);
}
