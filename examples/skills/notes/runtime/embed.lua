-- Turns text into a vector by hashing its runs of characters, so the skill needs no model.
local DIMENSIONS = 512

local function add(vector, run)
  local hash = 0
  for i = 1, #run do
    hash = (hash * 257 + run:byte(i)) % 1000003
  end
  local slot = hash % DIMENSIONS + 1
  vector[slot] = vector[slot] + 1
end

local function embed(text)
  local vector = {}
  for slot = 1, DIMENSIONS do
    vector[slot] = 0
  end
  for word in text:lower():gmatch("%w+") do
    local padded = " " .. word .. " "
    for i = 1, #word do
      add(vector, padded:sub(i, i + 2))
    end
  end
  local previous
  for character in text:gmatch("[\194-\244][\128-\191]+") do
    add(vector, character)
    if previous then
      add(vector, previous .. character)
    end
    previous = character
  end
  local squares = 0
  for _, count in ipairs(vector) do
    squares = squares + count * count
  end
  local length = math.sqrt(math.max(squares, 1))
  for slot, count in ipairs(vector) do
    vector[slot] = count / length
  end
  return vector
end

return { dimensions = DIMENSIONS, embed = embed }
