-- Lists what is in each export that the command line names.
local hs = require("hitspark")

for _, path in ipairs(arg) do
  local atlas = hs.Atlas.parse(assert(io.open(path, "rb")):read("*a"))
  local image, size = atlas:image()
  print(("%s %dx%d"):format(image, size.x, size.y))
  local frames, animations = atlas:counts()
  for i = 0, frames - 1 do
    print(atlas:frame_name(i))
  end
  for i = 0, animations - 1 do
    local name = atlas:animation_name(i)
    if atlas:flipbook(name):duration() > 0 then
      print(name .. " plays")
    end
  end
end
