// The pieces of one kind, oldest first, stored as a column for each word of a Piece.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/state.hpp"
#include "base/streaming.hpp"
#include "systems/particles/piece.hpp"

namespace hitspark {

/// Every column is padded for whole SIMD batches.
class Pool {
 public:
  static constexpr std::size_t column_count = sizeof(Piece) / sizeof(std::uint32_t);
  static_assert(sizeof(Piece) == 64 && has_no_padding<Piece>());

  /// The first column of each field.
  enum Column : std::uint8_t {
    position = offsetof(Piece, position) / 4,
    velocity = offsetof(Piece, velocity) / 4,
    acceleration = offsetof(Piece, acceleration) / 4,
    launch = offsetof(Piece, launch) / 4,
    duration = offsetof(Piece, duration) / 4,
    age_at_launch = offsetof(Piece, age_at_launch) / 4,
    lifetime = offsetof(Piece, lifetime) / 4,
    angle_at_launch = offsetof(Piece, angle_at_launch) / 4,
    state = offsetof(Piece, state) / 4,
  };

  std::uint32_t* column(std::size_t number) { return words_.data() + number * stride_; }
  const std::uint32_t* column(std::size_t number) const { return words_.data() + number * stride_; }

  Piece get(std::size_t row) const {
    HITSPARK_ASSERT(row < size_);
    Piece piece;
    for (std::size_t i = 0; i < column_count; ++i)
      std::memcpy(reinterpret_cast<std::byte*>(&piece) + 4 * i, column(i) + row, 4);
    return piece;
  }

  void set(std::size_t row, const Piece& piece) {
    HITSPARK_ASSERT(row < size_);
    const auto* const bytes = reinterpret_cast<const std::byte*>(&piece);
    std::uint32_t* word = column(0) + row;
    for (std::size_t i = 0, stride = stride_; i < column_count; ++i, word += stride)
      std::memcpy(word, bytes + 4 * i, 4);
  }

  void prefetch(std::size_t row) const {
    for (std::size_t i = 0; i < column_count; ++i) hitspark::prefetch(column(i) + row);
  }

  std::size_t size() const { return size_; }
  /// The words from one column to the next.
  std::size_t stride() const { return stride_; }
  void reserve(std::size_t capacity);
  /// Drops the last rows, or takes in rows that have been written past the end.
  void resize(std::size_t size) {
    HITSPARK_ASSERT(size <= capacity_);
    size_ = size;
  }

  void reserve_for(const Pool& from) { reserve(from.size_); }
  void copy_from(const Pool& from);
  void hash_into(Hasher& hasher) const;

 private:
  Scratch<std::uint32_t> words_;
  std::size_t size_ = 0, capacity_ = 0, stride_ = 0;
};

}  // namespace hitspark
