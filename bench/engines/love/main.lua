-- The fountain of particles.cpp in LÖVE. Takes the number of particles, and prints the mean seconds
-- of an update, then the number alive. It needs a display.
function love.load(arguments)
  local size = tonumber(arguments[1])
  local fountain = love.graphics.newParticleSystem(love.graphics.newCanvas(8, 8), size * 1.1)
  fountain:setEmissionRate(size)
  fountain:setParticleLifetime(0.5, 1.5)
  fountain:setDirection(-math.pi / 2)
  fountain:setSpread(1.2)
  fountain:setSpeed(4, 8)
  fountain:setLinearAcceleration(0, 9.81)
  fountain:setSizes(1, 0.2)
  fountain:setColors(1, 1, 1, 1, 1, 0.3, 0, 0)

  for _ = 1, 120 do fountain:update(1 / 60) end
  local start = love.timer.getTime()
  for _ = 1, 60 do fountain:update(1 / 60) end
  print((love.timer.getTime() - start) / 60, fountain:getCount())
  love.event.quit()
end
