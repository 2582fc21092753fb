# Times every feature beside its peers, and prints one table. --only REGEX picks rows.
need_packages libbenchmark-dev libnanoflann-dev
build_preset bench
need_python_package bench
"$venv/bin/python" bench/table.py build/bench/bin/hitspark_bench "$@"
