#pragma once

#include "systems/trails/ribbon.hpp"

namespace hitspark {

/// Appends the mesh under one copy of the picture, from `start` to `end` along a ribbon of
/// `length`. It drops the ribs that it has finished with, so that the next copy starts where it
/// ended.
void write_strip(const Ribbon& ribbon, float length, std::span<const Rib>& ribs, float start,
                 float end, Frame& frame);

}  // namespace hitspark
