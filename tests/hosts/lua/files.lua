-- Plays the definitions file named, and prints the hash. Files.cs prints the same.
local hs = require("hitspark")

local world = hs.World.create({ seed = 3, ground = 0 })
local ids = world:load_definitions(arg[1])
assert(ids["연기"] == world:id_of("연기"))
world:set_targets({
  ids = { 0, 1, 2 },
  positions = { { 1, 1, 0 }, { 4, 2, 1 }, { -3, 1, 2 } },
  health = { 60, 60, 600 },
})
world:add_weapon(ids.storm, { 0, 1, 0 }, 0.25)
for _ = 1, 90 do
  world:step(1 / 60)
end
print((tostring(world:state_hash()):gsub("ULL", "")))

world:set_name(ids.storm, "폭풍")
assert(hs.World.create({}):parse_definitions(world:write_definitions())["폭풍"] == ids.storm)
print(select(2, pcall(world.load_definitions, world, arg[2])):match("^hitspark: (.*)"))
