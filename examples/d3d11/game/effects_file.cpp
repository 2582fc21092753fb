#include "game/effects_file.hpp"

#include <fstream>
#include <iterator>

bool EffectsFile::reload(Arena& arena) {
  std::ifstream file(path_, std::ios::binary);
  if (!file) {
    // Some editors remove a file for a moment as they save it.
    const bool is_news = seen_ || problem_.empty();
    seen_.reset();
    problem_ = "the effects file cannot be opened";
    return is_news;
  }
  std::string text(std::istreambuf_iterator<char>(file), {});
  if (text == seen_) return false;
  load(arena, text);
  seen_ = std::move(text);
  return true;
}

void EffectsFile::start(Arena& arena) {
  if (!good_.empty()) load(arena, good_);
  seen_.reset();
  reload(arena);
}

void EffectsFile::load(Arena& arena, const std::string& text) try {
  arena.define(text);
  good_ = text;
  problem_.clear();
} catch (const std::runtime_error& error) {
  problem_ = error.what();
}
