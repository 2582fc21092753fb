#include "gpu/buffer.hpp"

#include <bit>
#include <cstring>

void Buffer::write_bytes(const Device& gpu, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  if (bytes.size() > capacity_) {
    D3D11_BUFFER_DESC desc{};
    desc.ByteWidth = static_cast<UINT>(std::bit_ceil(bytes.size()));
    desc.Usage = D3D11_USAGE_DYNAMIC;
    desc.BindFlags = use_;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    require(gpu.device->CreateBuffer(&desc, nullptr, buffer_.ReleaseAndGetAddressOf()),
            "create a buffer");
    capacity_ = desc.ByteWidth;
  }
  D3D11_MAPPED_SUBRESOURCE mapped;
  require(gpu.context->Map(get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped), "map a buffer");
  std::memcpy(mapped.pData, bytes.data(), bytes.size());
  gpu.context->Unmap(get(), 0);
}
