# Runs the C++, C and Python tests.
need_packages libgtest-dev libgmock-dev
build_preset release
ctest --test-dir build/release --output-on-failure --parallel "$(nproc)" --no-tests=error
need_python_package test
"$venv/bin/pytest" -q "$@"
