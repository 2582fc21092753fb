#pragma once

#include <windows.h>

#include <bitset>
#include <string>

#include "image.hpp"

/// A resizable Win32 window and its keyboard. Keys are virtual-key codes.
class Window {
 public:
  Window(const char* title, Size size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Takes UTF-8.
  void set_title(const std::string& title) const;

  /// Handles the waiting messages. Returns false once the user has closed the window.
  bool poll();

  bool held(int key) const { return held_[key]; }
  /// Whether the key went down during the last poll.
  bool pressed(int key) const { return pressed_[key]; }

  /// The size of the area to draw on, which is empty while the window is minimised.
  Size size() const;
  HWND handle() const { return handle_; }

 private:
  static LRESULT CALLBACK on_message(HWND handle, UINT message, WPARAM wparam, LPARAM lparam);

  HWND handle_ = nullptr;
  std::bitset<256> held_;
  std::bitset<256> pressed_;
  bool open_ = true;
};
