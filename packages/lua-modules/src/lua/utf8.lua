local utf8 = ...
local byte, invalidoffset = utf8.byte, utf8.invalidoffset

utf8.charpattern = "[\0-\x7F\xC2-\xF4][\x80-\xBF]*"

local function check(text)
  if invalidoffset(text) then error("invalid UTF-8 code", 3) end
  return text
end

function utf8.codes(text)
  local next_character = check(text):gmatch("()(" .. utf8.charpattern .. ")")
  return function()
    local position, character = next_character()
    if position then return position, byte(character) end
  end
end

-- Takes byte positions, and reads to the end of the character that the last one falls in.
function utf8.codepoint(text, first, last)
  first = first or 1
  last = last or first
  if last < 0 then last = #text + last + 1 end
  local _, finish = text:find("^[\x80-\xBF]*", last + 1)
  return byte(check(text:sub(first, finish or last)), 1, -1)
end

return utf8
