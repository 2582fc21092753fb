#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "game/arena.hpp"

/// A definitions file that a designer edits while the game runs.
class EffectsFile {
 public:
  explicit EffectsFile(std::filesystem::path path) : path_(std::move(path)) {}

  /// Loads the file if it has changed, and says whether it had. A bad file changes nothing.
  bool reload(Arena& arena);

  /// Gives a new arena the last text that loaded, and then the file as it is now.
  void start(Arena& arena);

  /// Why the file did not load, in UTF-8. Empty if it did.
  const std::string& problem() const { return problem_; }

 private:
  void load(Arena& arena, const std::string& text);

  std::filesystem::path path_;
  /// Texts are compared, because two saves within a second can have the same time stamp.
  std::optional<std::string> seen_;
  std::string good_;
  std::string problem_;
};
