-- A form is the list of its parts.
local Form = {}
Form.__index = Form

-- The optional strings fill `names` in order, and a table among them holds extra header lines.
local function add(form, part, names, ...)
  for key, value in pairs(part) do
    if type(value) ~= "string" and type(value) ~= "number" then
      error("bad argument '" .. key .. "' for a form part (string expected)", 3)
    end
    part[key] = tostring(value)
  end
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    local key = type(value) == "table" and "headers" or names[index]
    if key then part[key] = value end
  end
  form[#form + 1] = part
  return form
end

function Form:add_content(name, data, ...)
  return add(self, { name = name or false, data = data or false }, { "type" }, ...)
end

function Form:add_buffer(name, filename, data, ...)
  return add(self, { name = name or false, filename = filename or false, data = data or false }, { "type" }, ...)
end

function Form:add_file(name, path, ...)
  return add(self, { name = name or false, path = path or false }, { "type", "filename" }, ...)
end

function Form:free()
  for index = #self, 1, -1 do self[index] = nil end
end

return function() return setmetatable({}, Form) end
