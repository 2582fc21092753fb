// The view through which batches read the host's arrays.
#pragma once

#include <cstddef>
#include <cstring>
#include <iterator>
#include <type_traits>

namespace hitspark {

/// A read-only view of items that lie `stride` bytes apart, such as one member of each entity in a
/// host's array. Any alignment works, and a stride of 0 repeats one item. It owns nothing.
template <class T>
class Strided {
 public:
  /// No items.
  Strided() = default;

  /// `count` items that are `stride` bytes apart. A stride of 0 repeats the first.
  Strided(const void* first, std::size_t count, std::size_t stride = sizeof(T))
      : bytes_(static_cast<const std::byte*>(first)), count_(count), stride_(stride) {}

  /// Views a vector, array or span.
  template <class Range>
  requires std::is_same_v<decltype(std::data(std::declval<const Range&>())), const T*> ||
      std::is_same_v<decltype(std::data(std::declval<const Range&>())), T*>
      Strided(const Range& items) : Strided(std::data(items), std::size(items)) {}

  /// Views one item.
  Strided(const T& item) : Strided(&item, 1) {}

  T operator[](std::size_t index) const {
    T item;
    // A member at a time, since GCC copies a whole vector by way of the stack.
    for (std::size_t offset = 0; offset < sizeof(T); offset += alignof(T)) {
      std::memcpy(reinterpret_cast<std::byte*>(&item) + offset, bytes_ + index * stride_ + offset,
                  alignof(T));
    }
    return item;
  }

  /// `count` items, from number `first` on.
  Strided slice(std::size_t first, std::size_t count) const {
    return {bytes_ + first * stride_, count, stride_};
  }

  /// Where the first item starts.
  const std::byte* bytes() const { return bytes_; }
  /// How many items there are.
  std::size_t size() const { return count_; }
  /// The bytes from one item to the next.
  std::size_t stride() const { return stride_; }
  /// Whether there are none.
  bool empty() const { return count_ == 0; }
  /// Whether the items have no gaps between them.
  bool packed() const { return stride_ == sizeof(T); }

 private:
  const std::byte* bytes_ = nullptr;
  std::size_t count_ = 0;
  std::size_t stride_ = sizeof(T);
};

}  // namespace hitspark
