// The stages that work out ribbons' cross sections, in their order. Each passes over the ribbons
// that do not need it.
#pragma once

#include <span>

#include "base/dispatch.hpp"
#include "draw/view.hpp"
#include "systems/trails/sections.hpp"

namespace hitspark {

/// Marks the paths from which simplify_path may drop something.
template <Isa>
void find_needless_points(const RibbonStyle& style, std::span<Ribbon> ribbons);

/// Gives each section of a centre line its mitre, and marks the ribbons that may need a bevel.
template <Isa>
void mitre_corners(const RibbonStyle& style, const View& view, std::span<Ribbon> ribbons);

/// Finds the corners that a mitre does not fit, and how much of their legs to trim.
template <Isa>
void bevel_corners(const RibbonStyle& style, const View& view, std::span<Ribbon> ribbons);

/// Cuts the legs at their trims and into their shares of the segments, and then adds the jitter.
template <Isa>
void cut_sections(const RibbonStyle& style, std::span<Ribbon> ribbons);

}  // namespace hitspark
