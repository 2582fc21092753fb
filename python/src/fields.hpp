// The Python forms of the compound fields in definitions.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "argument.hpp"

namespace hitspark::python {

hsp_vec2 to_vec2(Argument pair);
hsp_vec3 to_vec3(Argument point, hsp_plane plane);
hsp_quat to_quaternion(Argument rotation);
hsp_rect to_rect(Argument corners);
hsp_viewport to_viewport(Argument viewport);

/// A (4, 4) array that acts on columns, and back.
glm::mat4 to_matrix(Argument matrix);
py::object from_matrix(const glm::mat4& matrix);

/// A number, or (min, max).
hsp_range to_range(Argument range);
/// A number, or a list of them.
hsp_curve to_curve(Argument curve);
hsp_times to_times(Argument times);
/// RGB or RGBA.
hsp_color to_color(Argument color);
/// A colour, or a list of them.
hsp_gradient to_gradient(Argument gradient);

void copy_text(Argument text, std::span<char> field);
/// A mapping from powers of ten to their names.
void copy_units(Argument units, std::span<hsp_unit> field);

}  // namespace hitspark::python
