-- A small survivors game. docs/engines.md says how to run it.
local hs = require("hitspark")
local Game = require("game")
local renderer = require("renderer")

local graphics = love.graphics
local HELP = "Arrows or WASD: walk    Space: dash through the debris    R: restart    Esc: quit"
local PIXELS_PER_METRE = 30

local game, camera

function love.load()
  local width, height = graphics.getDimensions()
  local x, y = width / 2 / PIXELS_PER_METRE, height / 2 / PIXELS_PER_METRE
  local depth = hs.DEPTH_MINUS_ONE_TO_ONE
  local def = hs.definition("camera", {
    view = hs.look_at({ 0, 30, 20 }, { 0, 0, 0 }, { 0, 1, 0 }, hs.HAND_RIGHT),
    projection = hs.orthographic({ -x, y, x, -y }, 1, 100, depth, hs.HAND_RIGHT),
    viewport = { 0, 0, width, height },
    depth = depth,
  })
  camera = hs.Camera.create(def)
  graphics.setBackgroundColor(0.07, 0.07, 0.1)
  game = Game.new()
end

function love.keypressed(key)
  if key == "space" then
    game:dash()
  elseif key == "r" then
    game.world:destroy()
    game = Game.new()
  elseif key == "escape" then
    love.event.quit()
  end
end

local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

function love.update(dt)
  local x, z = held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w")
  game:update(math.min(dt, 0.1), x, z)
  local title = "hitspark: kills %d, metres %d, dashes %d"
  love.window.setTitle(title:format(game.kills, game.walked, game.dashes))
end

local function draw_discs(positions, radius)
  local screen, _, count = camera:world_to_screen(positions)
  for i = 0, count - 1 do
    graphics.circle("fill", screen[i].x, screen[i].y, radius * PIXELS_PER_METRE)
  end
end

function love.draw()
  local triangles = game.world:draw_triangles(camera, 1)
  renderer.upload(triangles)
  -- The presets put what lies on the ground in layers below 0.
  renderer.draw(triangles, -math.huge, -1)
  graphics.setColor(0.5, 0.25, 0.45)
  draw_discs(game.targets.positions, Game.ENEMY_RADIUS)
  graphics.setColor(0.9, 0.9, 0.9)
  draw_discs(game.player, Game.PLAYER_RADIUS)
  renderer.draw(triangles, 0, math.huge)

  graphics.rectangle("line", 12, 12, 200, 10)
  graphics.rectangle("fill", 12, 12, 200 * game.health, 10)
  graphics.print(game.health > 0 and game.kills .. " kills" or "Overrun. Press R.", 224, 10)
  graphics.print(HELP, 12, graphics.getHeight() - 24)
end
