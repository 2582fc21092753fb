#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

inline std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(std::filesystem::path(HITSPARK_SOURCE_DIR) / path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// The texts of the project's own export and, when that folder is beside the project, of real ones.
inline std::vector<std::string> atlas_exports() {
  std::vector<std::string> texts{read_file("tests/support/sheet.json")};
  std::error_code absent;
  for (const auto& entry :
       std::filesystem::directory_iterator(HITSPARK_SOURCE_DIR "/../shared/atlases", absent)) {
    if (entry.path().extension() == ".json") texts.push_back(read_file(entry.path()));
  }
  return texts;
}
