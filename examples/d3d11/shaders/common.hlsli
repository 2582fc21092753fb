// What all shaders share. The renderer puts this file in front of each.

cbuffer Camera : register(b0) {
  // An hsp_mat4 has HLSL's default layout, so it needs no transposing.
  float4x4 view;
  float4x4 projection;
  float2 viewport_size;
};

struct Fragment {
  float4 position : SV_Position;
  float2 uv : TEXCOORD;
  float4 color : COLOR;
};

Texture2D sheet : register(t0);
SamplerState sheet_sampler : register(s0);
