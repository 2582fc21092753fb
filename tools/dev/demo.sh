# Runs an arena without a window, and writes an animated picture of it.
need_python_package
"$venv/bin/python" -m hitspark demo "$@"
