// Prints the scenes' hashes. The argument is the number of threads.
#include <cstdio>
#include <cstdlib>

#include "determinism/scenes.hpp"

int main(int argc, char** argv) {
  try {
    std::fprintf(stderr, "(%s) ", hsp_simd_level());
    std::fputs(scenes::hash_all(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1).c_str(), stdout);
    return EXIT_SUCCESS;
  } catch (...) {
    std::fprintf(stderr, "%s\n", hsp_last_error());
    return EXIT_FAILURE;
  }
}
