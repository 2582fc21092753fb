#include "window.hpp"

#include <stdexcept>

Window::Window(const char* title, Size size) {
  WNDCLASSA type{};
  type.lpfnWndProc = on_message;
  type.hInstance = GetModuleHandleA(nullptr);
  type.hCursor = LoadCursor(nullptr, IDC_ARROW);
  type.lpszClassName = "hitspark";
  RegisterClassA(&type);

  RECT outline{0, 0, size.width, size.height};
  AdjustWindowRect(&outline, WS_OVERLAPPEDWINDOW, FALSE);
  handle_ = CreateWindowA(type.lpszClassName, title, WS_OVERLAPPEDWINDOW | WS_VISIBLE,
                          CW_USEDEFAULT, CW_USEDEFAULT, outline.right - outline.left,
                          outline.bottom - outline.top, nullptr, nullptr, type.hInstance, nullptr);
  if (handle_ == nullptr) throw std::runtime_error("could not open a window");
  SetPropA(handle_, "owner", this);
}

Window::~Window() {
  RemovePropA(handle_, "owner");
  DestroyWindow(handle_);
}

void Window::set_title(const std::string& title) const {
  std::wstring wide(title.size(), 0);
  const int size = static_cast<int>(title.size());
  MultiByteToWideChar(CP_UTF8, 0, title.data(), size, wide.data(), size);
  SetWindowTextW(handle_, wide.c_str());
}

bool Window::poll() {
  pressed_.reset();
  MSG message;
  while (PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE) != FALSE) DispatchMessageA(&message);
  return open_;
}

Size Window::size() const {
  RECT area{};
  GetClientRect(handle_, &area);
  return {area.right, area.bottom};
}

LRESULT CALLBACK Window::on_message(HWND handle, UINT message, WPARAM wparam, LPARAM lparam) {
  auto* const window = static_cast<Window*>(GetPropA(handle, "owner"));
  if (window == nullptr) return DefWindowProcA(handle, message, wparam, lparam);
  switch (message) {
    case WM_KEYDOWN:
      // A key that is held repeats this message.
      if (!window->held_[wparam]) window->pressed_.set(wparam);
      window->held_.set(wparam);
      return 0;
    case WM_KEYUP:
      window->held_.reset(wparam);
      return 0;
    case WM_KILLFOCUS:
      // Another window will hear of their release.
      window->held_.reset();
      return 0;
    case WM_CLOSE:
      window->open_ = false;
      return 0;
    default:
      return DefWindowProcA(handle, message, wparam, lparam);
  }
}
