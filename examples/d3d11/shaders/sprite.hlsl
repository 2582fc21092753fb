// Vertex shader: a quad in the world for each hsp_sprite.

struct Sprite {
  float2 corner : CORNER;  // From (0, 0) at the top left to (1, 1). The rest is per instance.
  float3 position : POSITION;
  float4 color : COLOR;
  float3 axis_u : AXIS_U;
  float3 axis_v : AXIS_V;
  float4 uv : TEXCOORD;
};

Fragment main(Sprite sprite) {
  float2 side = sprite.corner * 2 - 1;
  float3 position = sprite.position + side.x * sprite.axis_u + side.y * sprite.axis_v;

  Fragment fragment;
  fragment.position = mul(projection, mul(view, float4(position, 1)));
  fragment.uv = lerp(sprite.uv.xy, sprite.uv.zw, sprite.corner);
  fragment.color = sprite.color;
  return fragment;
}
