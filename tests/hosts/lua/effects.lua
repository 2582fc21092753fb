-- Plays an effect, and prints each sprite's colour and facing. Effects.cs prints the same.
local hs = require("hitspark")

local world = hs.World.create({ gravity = { 0, 0, 0 } })
local camera = hs.Camera.create({})
local sparks, smoke = world:define_particles(), world:define_particles()
local impact = world:define_effect({ { particles = sparks, count = 2, speed = 6 }, { particles = smoke } })

local bursts, count = world:get_effect(impact)
assert(count == 2 and bursts[0].speed == 6 and bursts[1].count == 1 and bursts[1].speed == 0)
assert(select(2, world:get_effect(world:define_effect({ particles = smoke }))) == 1)
local _, message = pcall(world.define_effect, world, { { particles = sparks, cuont = 2 } })
assert(message:find("no member named 'cuont'"), message)
_, message = pcall(world.play, world, impact, { positions = { 0, 0, 0 }, tint = { 1, 0 } })
assert(message:find("tint must be a colour"), message)

local function show(name)
  local frame = world:draw(camera, 1)
  for i = 0, tonumber(frame.sprite_count) - 1 do
    local color, side = frame.sprites[i].color, frame.sprites[i].axis_u.x < 0 and "<" or ">"
    name = name .. (" %d,%d,%d,%d%s"):format(color.r, color.g, color.b, color.a, side)
  end
  print(name)
  world:clear()
end

local place = { 0, 0, 0.5 }
world:play(impact, { positions = place, tint = { 1, 0, 0 }, mirror = true })
show("one")
world:play(smoke, {
  positions = { place, place },
  tint = { { 0, 1, 0 }, { r = 0, g = 0, b = 1, a = 0.2 } },
  mirror = { false, true },
})
show("each")
