# Makes the API reference in build/docs/html, and checks that every function has a comment.
need_packages doxygen
rm -rf build/docs
mkdir -p build/docs
doxygen docs/Doxyfile
python3 tools/check_comments.py build/docs/xml
