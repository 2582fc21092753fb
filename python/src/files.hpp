// Reading a file for core, which opens none.
#pragma once

#include <cstddef>
#include <string>

#include "argument.hpp"

namespace hitspark::python {

/// Returns `parse(bytes)`, and starts any refusal with the file's name.
template <class Parse>
auto parse_file(const py::object& path, std::size_t max_bytes, const Parse& parse) {
  const py::object name = py::module_::import("os").attr("fsdecode")(path);
  const py::object file = py::module_::import("io").attr("open")(name, "rb");
  const std::string bytes = py::bytes(file.attr("read")(max_bytes + 1));
  file.attr("close")();

  const std::string label = py::bytes(name.attr("encode")("utf-8", "replace"));
  if (bytes.size() > max_bytes) {
    throw py::value_error(format("{}: over the limit of {} bytes", label, max_bytes));
  }
  try {
    return parse(bytes);
  } catch (const Error& error) {
    throw Error(error.status(), label + ": " + error.what());
  }
}

}  // namespace hitspark::python
