// Errors, version, defaults and jobs.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <new>
#include <string_view>

#include "boundary.hpp"

using namespace hitspark;
using namespace hitspark::capi;

namespace {

thread_local std::array<char, 512> last_error;

hsp_status keep(hsp_status status, std::string_view message) {
  std::size_t length = std::min(message.size(), last_error.size() - 1);
  // A message that is too long is cut between characters.
  while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;
  last_error[message.copy(last_error.data(), length)] = '\0';
  return status;
}

template <class Def>
hsp_status fill_defaults(Def* def, std::size_t size) {
  return give_definition(def, size, [] { return Def(); });
}

}  // namespace

hsp_status hitspark::capi::report_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return keep(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return keep(HSP_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return keep(HSP_SYSTEM_ERROR, error.what());
  } catch (...) {
    return keep(HSP_SYSTEM_ERROR, "the host's parallel_for threw an exception");
  }
}

uint32_t hsp_version(void) {
  return HSP_VERSION_MAJOR * 10000 + HSP_VERSION_MINOR * 100 + HSP_VERSION_PATCH;
}

const char* hsp_simd_level(void) { return simd_level(); }

const char* hsp_last_error(void) { return last_error.data(); }

hsp_status hsp_set_allocator(hsp_allocate allocate, hsp_release release, void* context) {
  return guard([&] { set_allocator(allocate, release, context); });
}

hsp_status hsp_camera_defaults(hsp_camera_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_grid_defaults(hsp_grid_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_animation_defaults(hsp_animation_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_format_defaults(hsp_format_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_query_defaults(hsp_query_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_world_defaults(hsp_world_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_box_defaults(hsp_box_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_particles_defaults(hsp_particles_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_burst_defaults(hsp_burst* def, size_t size) {
  return produce("def", def, [&] {
    if (size != sizeof *def) refuse("size must be ", sizeof *def, ", not ", size);
    return BurstDef();
  });
}

hsp_status hsp_plays_defaults(hsp_plays_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_emitter_defaults(hsp_emitter_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_trail_defaults(hsp_trail_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_number_defaults(hsp_number_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_chain_defaults(hsp_chain_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_strike_defaults(hsp_strike_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_shots_defaults(hsp_shots_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_shot_defaults(hsp_shot_def* def, size_t size) { return fill_defaults(def, size); }

hsp_status hsp_targets_defaults(hsp_targets_def* def, size_t size) {
  return fill_defaults(def, size);
}

hsp_status hsp_jobs_create(uint32_t threads, hsp_jobs** jobs) {
  return create("jobs", jobs, [&] { return Jobs(threads); });
}

hsp_status hsp_jobs_create_hook(hsp_parallel_for parallel_for, void* context, hsp_jobs** jobs) {
  return create("jobs", jobs, [&] { return Jobs(parallel_for, context); });
}

void hsp_jobs_destroy(hsp_jobs* jobs) { delete jobs; }
