// Pixel shader: a flipbook on the GPU, for quads whose UVs run from 0 to 1. It samples where
// hsp_flipbook_uv does.

cbuffer Flipbook : register(b1) {
  float2 sheet_cells;  // Columns and rows.
  float2 cell;         // The current column and row.
};

float4 main(Fragment fragment) : SV_Target {
  return sheet.Sample(sheet_sampler, (fragment.uv + cell) / sheet_cells) * fragment.color;
}
