#include "systems/particles/pool.hpp"

#include "base/blocks.hpp"

namespace hitspark {

void Pool::reserve(std::size_t capacity) {
  if (capacity <= capacity_) return;
  Pool larger;
  larger.capacity_ = round_up(std::max(capacity, capacity_ * 3 / 2), 2 * max_lanes);
  // An odd number of cache lines apart, the columns do not compete for the same cache sets.
  const std::size_t pitch = larger.capacity_ + 3 * max_lanes;
  float* const first = larger.storage_.ensure(pitch * column_count);
  for (std::size_t i = 0; i < column_count; ++i) larger.columns_[i] = first + i * pitch;
  larger.copy_from(*this);
  *this = std::move(larger);
}

void Pool::copy_from(const Pool& from) {
  count_ = from.count_;
  for (int i = 0; i < column_count; ++i) std::copy_n(from[i], count_, columns_[i]);
}

void Pool::hash_into(Hasher& hasher) const {
  for (const float* column : columns_) hasher.add_bytes(column, count_ * sizeof(float));
}

}  // namespace hitspark
