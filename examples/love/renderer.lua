-- Draws hitspark's triangles. Both arrays go to the GPU as they are, and each batch is one call.
local ffi = require("ffi")
local hs = require("hitspark")

local graphics = love.graphics
local renderer, mesh = {}, nil

-- The presets draw from this one texture.
local function builtin_sheet()
  local source, width, height = hs.builtin_font_image()
  local pixels = love.image.newImageData(width, height)
  ffi.copy(pixels:getFFIPointer(), source, pixels:getSize())
  return graphics.newImage(pixels)
end

local textures = { [hs.BUILTIN_FONT_TEXTURE] = builtin_sheet() }

-- LÖVE uploads only from its own Data objects.
local function to_data(items, count, type)
  local data = love.data.newByteData(count * ffi.sizeof(type))
  ffi.copy(data:getFFIPointer(), items, data:getSize())
  return data
end

function renderer.upload(triangles)
  if triangles.index_count == 0 then
    return
  end
  if not mesh or mesh:getVertexCount() < triangles.vertex_count then
    -- LÖVE's standard vertex has the layout of hsp_screen_vertex.
    mesh = graphics.newMesh(2 * triangles.vertex_count, "triangles", "stream")
  end
  local vertices = to_data(triangles.vertices, triangles.vertex_count, "hsp_screen_vertex")
  local indices = to_data(triangles.indices, triangles.index_count, "uint32_t")
  mesh:setVertices(vertices)
  mesh:setVertexMap(indices, "uint32")
  vertices:release()
  indices:release()
end

-- Draws the layers from first to last.
function renderer.draw(triangles, first, last)
  graphics.push("all")
  graphics.setColor(1, 1, 1)
  for i = 0, triangles.batch_count - 1 do
    local batch = triangles.batches[i]
    if batch.layer >= first and batch.layer <= last then
      graphics.setBlendMode(batch.blend == hs.BLEND_ADDITIVE and "add" or "alpha")
      mesh:setTexture(textures[batch.texture])
      mesh:setDrawRange(batch.first + 1, batch.count)
      graphics.draw(mesh)
    end
  end
  graphics.pop()
end

return renderer
