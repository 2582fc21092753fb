#pragma once

#include <span>

#include "gpu/device.hpp"

/// A GPU buffer that is rewritten as a whole, and grows to fit.
class Buffer {
 public:
  explicit Buffer(D3D11_BIND_FLAG use) : use_(use) {}

  template <class Item>
  void write(const Device& gpu, const Item* items, size_t count) {
    write_bytes(gpu, std::as_bytes(std::span(items, count)));
  }

  ID3D11Buffer* get() const { return buffer_.Get(); }
  ID3D11Buffer* const* address() const { return buffer_.GetAddressOf(); }

 private:
  void write_bytes(const Device& gpu, std::span<const std::byte> bytes);

  D3D11_BIND_FLAG use_;
  ComPtr<ID3D11Buffer> buffer_;
  size_t capacity_ = 0;
};
