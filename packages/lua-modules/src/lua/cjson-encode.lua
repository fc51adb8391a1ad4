local format, gsub, next, type, rawget, huge = string.format, string.gsub, next, type, rawget, math.huge

local ESCAPES = {
  ['"'] = '\\"', ["\\"] = "\\\\", ["/"] = "\\/", ["\127"] = "\\u007f",
  ["\b"] = "\\b", ["\f"] = "\\f", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t",
}
for byte = 0, 31 do
  local character = string.char(byte)
  ESCAPES[character] = ESCAPES[character] or format("\\u%04x", byte)
end

local function refuse(value, reason)
  error(format("Cannot serialise %s: %s", type(value), reason), 0)
end

local function number_text(value, settings)
  if value > -huge and value < huge then
    return format("%." .. settings.encode_number_precision[1] .. "g", value)
  end
  local allowed = settings.encode_invalid_numbers[1]
  if not allowed then refuse(value, "must not be NaN or Inf") end
  if allowed == "null" then return "null" end
  return value ~= value and "nan" or value > 0 and "inf" or "-inf"
end

-- 0 for a table that is written as an object.
local function array_length(value, settings)
  local length, count = 0, 0
  for key in next, value do
    if type(key) ~= "number" or key < 1 or key % 1 ~= 0 then return 0 end
    if key > length then length = key end
    count = count + 1
  end
  local sparse = settings.encode_sparse_array
  if sparse[2] == 0 or length <= count * sparse[2] or length <= sparse[3] then return length end
  if not sparse[1] then refuse(value, "excessively sparse array") end
  return 0
end

return function(root, settings)
  local parts, count = {}, 0
  local special = settings.encode_escape_forward_slash[1] and '[\0-\31"\\/\127]' or '[\0-\31"\\\127]'
  local write

  local function add(text)
    count = count + 1
    parts[count] = text
  end

  local function write_table(value, depth)
    if depth > settings.encode_max_depth[1] then
      error(format("Cannot serialise, excessive nesting (%d)", depth), 0)
    end
    local length = array_length(value, settings)
    for index = 1, length do
      add(index == 1 and "[" or ",")
      write(rawget(value, index), depth)
    end
    if length > 0 then return add("]") end
    local before = '{"'
    for key, item in next, value do
      if type(key) == "number" then
        key = number_text(key, settings)
      elseif type(key) ~= "string" then
        refuse(key, "table key must be a number or string")
      end
      add(before .. gsub(key, special, ESCAPES) .. '":')
      write(item, depth)
      before = ',"'
    end
    add(before == '{"' and "{}" or "}")
  end

  function write(value, depth)
    local kind = type(value)
    if kind == "string" then
      add('"' .. gsub(value, special, ESCAPES) .. '"')
    elseif kind == "number" then
      add(number_text(value, settings))
    elseif kind == "table" then
      write_table(value, depth + 1)
    elseif kind == "boolean" then
      add(value and "true" or "false")
    elseif value == nil or value == settings.null then
      add("null")
    else
      refuse(value, "type not supported")
    end
  end

  write(root, 0)
  return table.concat(parts)
end
