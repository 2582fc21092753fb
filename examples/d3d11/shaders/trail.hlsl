// Vertex shader: the ribbons' mesh of hsp_trail_vertex, whose UVs already select a flipbook cell.

struct Vertex {
  float3 position : POSITION;
  float2 uv : TEXCOORD;
  float4 color : COLOR;
};

Fragment main(Vertex vertex) {
  Fragment fragment;
  fragment.position = mul(projection, mul(view, float4(vertex.position, 1)));
  fragment.uv = vertex.uv;
  fragment.color = vertex.color;
  return fragment;
}
