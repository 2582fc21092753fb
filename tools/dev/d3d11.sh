# Builds the Direct3D 11 example for Windows, and checks its pixels under Wine. "play" opens it.
need_windows_toolchain
example=build/windows/bin/hitspark_d3d11.exe

if [[ ${1:-} == play ]]; then
  build_preset windows --target hitspark_d3d11
  exec wine "$example" --effects examples/d3d11/effects.json "${@:2}"
fi

build_preset windows --target hitspark_d3d11 hitspark_d3d11_tests
say "Checking pixels"
run_wine build/windows/bin/hitspark_d3d11_tests.exe --gtest_brief=1 "$@"

# Writes build/windows/NAME.png, and fails unless a second run gives the same bytes.
screenshot() {
  local picture=build/windows/$1.png again=build/windows/again.png
  shift
  rm -f "$picture" "$again"
  run_wine "$example" --screenshot "$picture" "$@"
  run_wine "$example" --screenshot "$again" "$@"
  cmp "$picture" "$again"
  echo "$picture"
}

say "Checking that screenshots repeat"
screenshot d3d11 --frames 1095
screenshot d3d11-side-scroller --frames 1035 --side-scroller
