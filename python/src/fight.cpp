// The loop behind hitspark.analysis.
#include "crowd/fight.hpp"

#include <cstdint>
#include <utility>

#include "bindings.hpp"

namespace hitspark::python {
namespace {

py::tuple fight(SharedWorld& world, Argument weapons, const py::dict& crowd, Argument path,
                Argument speed, Argument duration, Argument steps, Argument sample_every) {
  const auto column = [&]<class T>(const char* name, T /*item*/) {
    return Input<T>({py::object(crowd[name]), name});
  };
  auto starts = column("starts", glm::vec3());
  auto radius = column("radius", 0.0F), speeds = column("approach_speed", 0.0F),
       reach = column("reach", 0.0F);
  auto health = column("health", 0.0), armour = column("armour", 0.0),
       scale = column("damage_scale", 0.0), arrival = column("arrival", 0.0),
       respawn = column("respawn", 0.0);
  broadcast({&starts, &radius, &speeds, &reach, &health, &armour, &scale, &arrival, &respawn});
  const Input<Id> ids(weapons);
  const FightPlan plan{.crowd = {.starts = starts.items(),
                                 .radius = radius.items(),
                                 .speed = speeds.items(),
                                 .reach = reach.items(),
                                 .health = health.items(),
                                 .armour = armour.items(),
                                 .damage_scale = scale.items(),
                                 .arrival = arrival.items(),
                                 .respawn = respawn.items()},
                       .path = PlayerPath(Input<glm::vec3>(path).items(), speed.number()),
                       .weapons = ids.items(),
                       .duration = duration.number(),
                       .steps = steps.integer<std::uint32_t>(),
                       .sample_every = sample_every.integer<std::uint32_t>()};
  FightRecord record = world.use(play_fight, plan);
  return py::make_tuple(adopt(std::move(record.hits)), record.cleared_at,
                        adopt(std::move(record.samples)));
}

}  // namespace

void bind_fight(py::module_& module) {
  def(module, "play_fight", fight, Returns("tuple[_Records, float, _Records]"),
      "For `hitspark.analysis`. Returns the hits, the time to clear and the samples.",
      typed("world", "World"), "weapons"_array, typed("crowd", "dict[str, Any]"), "path"_array,
      "speed"_real, "duration"_real, "steps"_int, "sample_every"_int);
}

}  // namespace hitspark::python
