// Generated from the C headers by tools/bindings/generate.py. Do not edit.
// clang-format off
#pragma once

#include <array>

#include "option.hpp"

namespace hitspark::python {

inline constexpr std::array kDepthNames{"zero_to_one", "minus_one_to_one", "one_to_zero"};
inline constexpr std::array kOriginNames{"top_left", "bottom_left"};
inline constexpr std::array kHandNames{"right", "left"};
inline constexpr std::array kVisibilityNames{"on_screen", "off_screen", "behind"};
inline constexpr std::array kModeNames{"loop", "once", "ping_pong"};
inline constexpr std::array kPlaneNames{"none", "xy", "xz"};
inline constexpr std::array kBlendNames{"alpha", "additive"};
inline constexpr std::array kFacingNames{"camera", "ground", "surface"};
inline constexpr std::array kShapeNames{"point", "disc", "sphere", "box"};
inline constexpr std::array kBlocksNames{"both", "pieces", "attacks"};
inline constexpr std::array kChoiceNames{"nearest", "lowest_health", "random"};
inline constexpr std::array kMotionNames{"arc", "rise", "fountain"};
inline constexpr std::array kListNames{"sprites", "trails", "glyphs"};

template <> std::span<const Option<hsp_camera_def>> options_of<hsp_camera_def>();
template <> std::span<const Option<hsp_grid_def>> options_of<hsp_grid_def>();
template <> std::span<const Option<hsp_animation_def>> options_of<hsp_animation_def>();
template <> std::span<const Option<hsp_format_def>> options_of<hsp_format_def>();
template <> std::span<const Option<hsp_world_def>> options_of<hsp_world_def>();
template <> std::span<const Option<hsp_particles_def>> options_of<hsp_particles_def>();
template <> std::span<const Option<hsp_burst>> options_of<hsp_burst>();
template <> std::span<const Option<hsp_emitter_def>> options_of<hsp_emitter_def>();
template <> std::span<const Option<hsp_trail_def>> options_of<hsp_trail_def>();
template <> std::span<const Option<hsp_number_def>> options_of<hsp_number_def>();
template <> std::span<const Option<hsp_chain_def>> options_of<hsp_chain_def>();
template <> std::span<const Option<hsp_strike_def>> options_of<hsp_strike_def>();
template <> inline constexpr const char* kOptionsType<hsp_camera_def> = "CameraOptions";
template <> inline constexpr const char* kOptionsType<hsp_grid_def> = "GridOptions";
template <> inline constexpr const char* kOptionsType<hsp_animation_def> = "AnimationOptions";
template <> inline constexpr const char* kOptionsType<hsp_format_def> = "FormatOptions";
template <> inline constexpr const char* kOptionsType<hsp_world_def> = "WorldOptions";
template <> inline constexpr const char* kOptionsType<hsp_particles_def> = "ParticlesOptions";
template <> inline constexpr const char* kOptionsType<hsp_burst> = "BurstOptions";
template <> inline constexpr const char* kOptionsType<hsp_emitter_def> = "EmitterOptions";
template <> inline constexpr const char* kOptionsType<hsp_trail_def> = "TrailOptions";
template <> inline constexpr const char* kOptionsType<hsp_number_def> = "NumberOptions";
template <> inline constexpr const char* kOptionsType<hsp_chain_def> = "ChainOptions";
template <> inline constexpr const char* kOptionsType<hsp_strike_def> = "StrikeOptions";

}  // namespace hitspark::python
