#pragma once

#include <d3d11.h>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

/// Throws if a Direct3D call failed. `action` completes "could not ...".
void require(HRESULT result, const char* action);

struct Device {
  /// Uses the `preferred` driver, or WARP, the software rasteriser, where that is missing.
  explicit Device(D3D_DRIVER_TYPE preferred = D3D_DRIVER_TYPE_HARDWARE);

  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> context;
};
