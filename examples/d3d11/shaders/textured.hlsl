// Pixel shader: all that hitspark's draw lists need.

float4 main(Fragment fragment) : SV_Target {
  return sheet.Sample(sheet_sampler, fragment.uv) * fragment.color;
}
