# Checks that every compiler, CPU and thread count gives the pinned hashes, and runs the sanitizers.
need_packages clang libclang-rt-dev libgtest-dev libgmock-dev g++-aarch64-linux-gnu qemu-user
need_windows_toolchain

# Runs the scenes with the command given, and compares what it prints.
same_hashes() {
  local name=$1
  shift
  printf '%s ' "$name"
  "$@" | tr -d '\r' | diff tests/determinism/hashes.txt -
  echo same
}

for preset in release clang tsan aarch64 windows; do
  build_preset $preset --target hitspark_scenes
done

say "Comparing hashes"
for preset in release clang; do
  for level in sse2 avx2 avx512; do
    for threads in 1 2 7; do
      same_hashes "$preset, $threads threads" \
        env HITSPARK_SIMD=$level build/$preset/bin/hitspark_scenes $threads
    done
  done
done
# GCC 12's ThreadSanitizer cannot start where the kernel spreads addresses widely.
same_hashes "debug, ThreadSanitizer" setarch -R build/tsan/bin/hitspark_scenes 7
same_hashes "a 2008 CPU" qemu-x86_64 -cpu Nehalem build/release/bin/hitspark_scenes 2
same_hashes aarch64 qemu-aarch64 -L /usr/aarch64-linux-gnu build/aarch64/bin/hitspark_scenes 2
same_hashes "the Windows DLL" run_wine build/windows/bin/hitspark_scenes.exe 2

say "Checking that no shared function is compiled for a wide instruction set"
shared=$(find build/{release,clang,tsan}/core -path '*_avx*' -name '*.o' -exec nm -C {} + |
  grep ' W ' | grep -v 'avx\|Isa)[12]\|__clang_call_terminate' || true)
[[ -z $shared ]] || { echo "$shared" && exit 1; }

# These include the million random calls, the failed allocations and the simulated week.
build_preset asan
ctest --test-dir build/asan --output-on-failure --parallel "$(nproc)" --no-tests=error | tail -n 40

say "Playing the duel from Python"
need_python_package test
"$venv/bin/pytest" -q tests/python/test_duel.py
