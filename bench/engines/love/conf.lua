function love.conf(settings)
  settings.window.width, settings.window.height = 64, 64
  settings.modules.audio, settings.modules.joystick = false, false
end

-- The usual handler shows the error in a window, and waits.
function love.errorhandler(message)
  io.stderr:write(message, "\n")
end
