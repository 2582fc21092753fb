// Converts Python values to the fields of definitions.
#include "fields.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "arrays.hpp"

namespace hitspark::python {
namespace {

/// A list of `min` to `max` numbers, where a lone number counts as a list of one.
std::vector<float> floats(Argument argument, std::size_t min, std::size_t max, const char* what) {
  const py::array_t<float, py::array::c_style> array(as_array<float>(argument));
  const auto size = static_cast<std::size_t>(array.size());
  if (array.ndim() > 1 || size < min || size > max) argument.expected(what);
  return copy_of(std::span(array.data(), size));
}

std::uint32_t exponent_of(Argument units, py::handle key) {
  const double power = units.part(key).number();
  const double exponent = std::round(std::log10(power));
  if (!std::isfinite(exponent) || exponent < 1 ||
      py::float_(py::str(format("1e{:.0f}", exponent))).cast<double>() != power) {
    units.part(key).expected("keyed by powers of ten from 10 up");
  }
  return static_cast<std::uint32_t>(exponent);
}

hsp_vec2 to_vec2(Argument pair) {
  const auto v = floats(pair, 2, 2, "two numbers");
  return {v[0], v[1]};
}

hsp_range to_range(Argument range) {
  const auto v = floats(range, 1, 2, "a number or (min, max)");
  return {v.front(), v.back()};
}

hsp_curve to_curve(Argument curve) {
  hsp_curve result{};
  const auto v = floats(curve, 1, std::size(result.keys), "a number or a list of 1 to 8");
  result.count = static_cast<std::uint32_t>(v.size());
  std::ranges::copy(v, result.keys);
  return result;
}

hsp_gradient to_gradient(Argument gradient) {
  const bool is_list =
      py::len_hint(gradient.value) > 0 && py::len_hint(py::list(py::iter(gradient.value))[0]) > 0;
  if (!is_list) return {1, {to_color(gradient)}};
  hsp_gradient result{};
  for (const py::handle color : gradient.value) {
    if (result.count == std::size(result.keys)) gradient.expected("a list of 1 to 8 colours");
    result.keys[result.count++] = to_color(gradient.part(color));
  }
  return result;
}

void copy_text(Argument text, std::span<char> field) {
  const std::string bytes = text.text();
  if (bytes.size() >= field.size() || bytes.find('\0') != std::string::npos) {
    text.expected(format("at most {} bytes of UTF-8, with no zero", field.size() - 1));
  }
  std::fill(std::ranges::copy(bytes, field.begin()).out, field.end(), '\0');
}

Units to_units(Argument units) {
  Units field{};
  if (!py::hasattr(units.value, "keys")) units.expected("a mapping such as {1000: 'K'}");
  std::map<std::uint32_t, py::object> names;
  for (const py::handle key : units.value) names[exponent_of(units, key)] = units.value[key];
  if (names.size() > field.size()) units.expected(format("at most {} units", field.size()));

  hsp_unit* unit = field.data();
  for (const auto& [exponent, name] : names) {
    unit->exponent = exponent;
    copy_text(units.part(name), unit->name);
    ++unit;
  }
  return field;
}

}  // namespace

hsp_vec3 to_vec3(Argument point, hsp_plane plane) {
  const glm::vec3 v = point.point(plane);
  return {v.x, v.y, v.z};
}

hsp_quat to_quaternion(Argument rotation) {
  const auto v = floats(rotation, 4, 4, "an angle or a quaternion (x, y, z, w)");
  return {v[0], v[1], v[2], v[3]};
}

hsp_rect to_rect(Argument corners) {
  const auto v = floats(corners, 4, 4, "(left, top, right, bottom)");
  return {v[0], v[1], v[2], v[3]};
}

hsp_viewport to_viewport(Argument viewport) {
  const auto v = floats(viewport, 4, 4, "(x, y, width, height)");
  return {v[0], v[1], v[2], v[3]};
}

glm::mat4 to_matrix(Argument matrix) {
  const py::array_t<float> array(as_array<float>(matrix));
  if (array.ndim() != 2 || array.shape(0) != 4 || array.shape(1) != 4) {
    matrix.expected("of shape (4, 4)", py::str(array.attr("shape")));
  }
  glm::mat4 result;
  for (int i = 0; i < 16; ++i) result[i % 4][i / 4] = array.at(i / 4, i % 4);
  return result;
}

py::object from_matrix(const glm::mat4& matrix) {
  py::array_t<float> array({4, 4});
  for (int i = 0; i < 16; ++i) array.mutable_at(i / 4, i % 4) = matrix[i % 4][i / 4];
  return array;
}

hsp_color to_color(Argument color) {
  const auto v = floats(color, 3, 4, "a colour: (r, g, b) or (r, g, b, a)");
  return {v[0], v[1], v[2], v.size() == 4 ? v[3] : 1};
}

void set_field(const FieldInfo& field, void* def, Argument value, hsp_plane plane) {
  switch (field.form) {
    case FieldForm::float32:
      return field.set(def, value.real());
    case FieldForm::float64:
      return field.set(def, value.number());
    case FieldForm::int32:
      return field.set(def, value.integer<std::int32_t>());
    case FieldForm::uint32:
    case FieldForm::texture:
      return field.set(def, value.integer<std::uint32_t>());
    case FieldForm::flag:
      return field.set<hsp_flag>(def, value.flag() ? 1 : 0);
    case FieldForm::choice:
      return field.set(def, value.choice(field.choices));
    case FieldForm::id:
      return field.set(def, value.id());
    case FieldForm::text:
      return copy_text(value, field.bytes(def));
    case FieldForm::vec2:
      return field.set(def, to_vec2(value));
    case FieldForm::vec3:
      return field.set(def, to_vec3(value, plane));
    case FieldForm::range:
      return field.set(def, to_range(value));
    case FieldForm::curve:
    case FieldForm::times:
      return field.set(def, to_curve(value));
    case FieldForm::color:
      return field.set(def, to_color(value));
    case FieldForm::gradient:
      return field.set(def, to_gradient(value));
    case FieldForm::units:
      return field.set(def, to_units(value));
  }
}

}  // namespace hitspark::python
