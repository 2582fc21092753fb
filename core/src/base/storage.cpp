#include "base/storage.hpp"

#include "base/blocks.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hitspark {

std::unique_ptr<void, ReleaseBlock> allocate_block(std::size_t bytes) {
#ifdef __linux__
  // Sorting and removal jump about in large arrays, where small pages miss the TLB all the time.
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (bytes >= huge_page / 2) {
    const std::size_t size = round_up(bytes, huge_page);
    void* const block = ::operator new (size, std::align_val_t{huge_page});
    madvise(block, size, MADV_HUGEPAGE);
    return {block, {std::align_val_t{huge_page}}};
  }
#endif
  constexpr std::align_val_t cache_line{64};
  return {::operator new(bytes, cache_line), {cache_line}};
}

}  // namespace hitspark
