function love.conf(config)
  config.version = "11.4"
  config.window.title = "hitspark"
  config.window.width = 960
  config.window.height = 600
  config.modules.audio = false
end
