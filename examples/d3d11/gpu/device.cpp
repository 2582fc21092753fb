#include "gpu/device.hpp"

#include <sstream>
#include <stdexcept>

void require(HRESULT result, const char* action) {
  if (SUCCEEDED(result)) return;
  std::ostringstream message;
  message << "could not " << action << ": HRESULT 0x" << std::hex << result;
  throw std::runtime_error(message.str());
}

Device::Device(D3D_DRIVER_TYPE preferred) {
  const auto create = [this](D3D_DRIVER_TYPE driver) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_10_0;
    return D3D11CreateDevice(nullptr, driver, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &device,
                             nullptr, &context);
  };
  if (FAILED(create(preferred))) require(create(D3D_DRIVER_TYPE_WARP), "create a device");
}
