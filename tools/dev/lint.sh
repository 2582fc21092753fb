# Runs clang-format, clang-tidy and ruff on all code, and mypy on the Python source.
need_packages git clang-format clang-tidy libgtest-dev libgmock-dev libbenchmark-dev libnanoflann-dev
need_windows_toolchain
need_python_package lint

say "ruff and mypy"
"$venv/bin/ruff" check
"$venv/bin/ruff" format --check
"$venv/bin/mypy"

say "clang-format"
git ls-files '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror

say "clang-tidy"
cmake --preset lint --log-level=WARNING >/dev/null
run-clang-tidy -quiet -p build/lint -extra-arg=-w
run-clang-tidy -quiet -p build/python -extra-arg=-w '_core.dir/Unity'
