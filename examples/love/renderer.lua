-- Draws hitspark's draw lists. Each array goes to the GPU as it is, and each batch is one call.
local ffi = require("ffi")
local hs = require("hitspark")
local art = require("art")

local graphics = love.graphics

local sprite_shader = graphics.newShader([[
  uniform mat4 view, projection;
  attribute vec3 Centre, AxisU, AxisV;
  attribute vec4 Tint, Uv;
  vec4 position(mat4 to_clip, vec4 corner) {
    VaryingColor = Tint;
    VaryingTexCoord.xy = mix(Uv.xy, Uv.zw, corner.xy);
    vec2 side = corner.xy * 2.0 - 1.0;
    return projection * view * vec4(Centre + side.x * AxisU + side.y * AxisV, 1.0);
  }
]])

local trail_shader = graphics.newShader([[
  uniform mat4 view, projection;
  vec4 position(mat4 to_clip, vec4 vertex) { return projection * view * vertex; }
]])

local glyph_shader = graphics.newShader([[
  attribute vec4 Rect, Tint, Uv;
  vec4 position(mat4 to_clip, vec4 corner) {
    VaryingColor = Tint;
    VaryingTexCoord.xy = mix(Uv.xy, Uv.zw, corner.xy);
    return to_clip * vec4(mix(Rect.xy, Rect.zw, corner.xy), 0.0, 1.0);
  }
]])

-- These mirror hsp_sprite, hsp_trail_vertex and hsp_glyph.
local sprites = {
  shader = sprite_shader,
  format = {
    { "Centre", "float", 3 },
    { "Tint", "byte", 4 },
    { "AxisU", "float", 3 },
    { "Frame", "byte", 4 },
    { "AxisV", "float", 3 },
    { "Depth", "float", 1 },
    { "Uv", "float", 4 },
  },
}
local trails = {
  format = {
    { "VertexPosition", "float", 3 },
    { "VertexTexCoord", "float", 2 },
    { "VertexColor", "byte", 4 },
  },
}
local glyphs = {
  shader = glyph_shader,
  format = { { "Rect", "float", 4 }, { "Uv", "float", 4 }, { "Tint", "byte", 4 } },
}

local quad = graphics.newMesh({ { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }, "strip", "static")

-- LÖVE uploads only from its own Data objects.
local function to_data(items, bytes)
  local data = love.data.newByteData(bytes)
  ffi.copy(data:getFFIPointer(), items, bytes)
  return data
end

local function upload(list, items, count)
  if not list.mesh or list.mesh:getVertexCount() < count then
    list.mesh = graphics.newMesh(list.format, 2 * count, "triangles", "stream")
  end
  local data = to_data(items, count * ffi.sizeof(items[0]))
  list.mesh:setVertices(data)
  data:release()
end

local function draw_quads(list, items, batch)
  upload(list, items + batch.first, batch.count)
  for _, attribute in ipairs(list.format) do
    quad:attachAttribute(attribute[1], list.mesh, "perinstance")
  end
  quad:setTexture(art.textures[batch.texture])
  graphics.setShader(list.shader)
  graphics.drawInstanced(quad, batch.count)
end

local function upload_trails(frame)
  upload(trails, frame.trail_vertices, frame.trail_vertex_count)
  local data = to_data(frame.trail_indices, frame.trail_index_count * ffi.sizeof("uint32_t"))
  trails.mesh:setVertexMap(data, "uint32")
  data:release()
end

local function draw_trails(batch)
  trails.mesh:setDrawRange(batch.first + 1, batch.count)
  trails.mesh:setTexture(art.textures[batch.texture])
  graphics.setShader(trail_shader)
  graphics.draw(trails.mesh)
end

local renderer = {}

function renderer.set_camera(def)
  for _, name in ipairs({ "view", "projection" }) do
    local elements = {}
    for i = 0, 15 do
      elements[i + 1] = def[name].m[i]
    end
    sprite_shader:send(name, "column", elements)
    trail_shader:send(name, "column", elements)
  end
end

function renderer.draw(frame)
  graphics.push("all")
  graphics.setColor(1, 1, 1)
  if frame.trail_index_count > 0 then
    upload_trails(frame)
  end
  for i = 0, frame.batch_count - 1 do
    local batch = frame.batches[i]
    graphics.setBlendMode(batch.blend == hs.BLEND_ADDITIVE and "add" or "alpha")
    if batch.list == hs.LIST_SPRITES then
      draw_quads(sprites, frame.sprites, batch)
    elseif batch.list == hs.LIST_GLYPHS then
      draw_quads(glyphs, frame.glyphs, batch)
    else
      draw_trails(batch)
    end
  end
  graphics.pop()
end

return renderer
