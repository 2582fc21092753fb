-- examples/c/main.c, call for call.
local ffi = require("ffi")
local hs = require("hitspark")

local COUNT = 24

local world = hs.World.create({ seed = 7, ground = 0 })
local camera = hs.Camera.create({
  view = hs.look_at({ 0, 20, 15 }, { 0, 0, 0 }, { 0, 1, 0 }, hs.HAND_RIGHT),
  projection = hs.perspective(1, 16 / 9, 0.1, 100, hs.DEPTH_ZERO_TO_ONE, hs.HAND_RIGHT),
})
local lightning = world:parse_definitions(hs.presets()).lightning
world:add_weapon(lightning, { 0, 1, 0 }, 0.5)

ffi.cdef("typedef struct { uint64_t id; hsp_vec3 position; double health, armour; } Enemy;")
local enemies = hs.array("Enemy", COUNT)
for i = 0, COUNT - 1 do
  enemies[i] = { i, { i * 7 % 23 - 11, 1, i * 5 % 17 - 8 }, 20, i % 3 }
end

local frame
for _ = 1, 240 do
  for i = 0, COUNT - 1 do
    local position = enemies[i].position
    position.x, position.z = position.x * 255 / 256, position.z * 255 / 256
  end
  world:set_targets({
    ids = hs.field(enemies, "id", COUNT),
    positions = hs.field(enemies, "position", COUNT),
    radius = 0.5,
    health = hs.field(enemies, "health", COUNT),
    armour = hs.field(enemies, "armour", COUNT),
  })
  world:step(1 / 60)
  local hits, count = world:hits()
  for i = 0, count - 1 do
    local hit = hits[i]
    enemies[hit.target].health = enemies[hit.target].health - hit.damage
    local line = "%.9f s: hop %d hits %d for %.1f%s"
    print(line:format(hit.time, hit.hop, hit.target, hit.damage, hit.killed and " and kills" or ""))
  end
  frame = world:draw(camera, 1)
  -- Anything that the binding fails to keep alive goes now.
  collectgarbage()
end
local line = "last frame: %d sprites, %d trail vertices, %d glyphs"
print(line:format(frame.sprite_count, frame.trail_vertex_count, frame.glyph_count))
