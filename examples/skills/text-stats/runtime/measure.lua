local WORDS_PER_MINUTE = 238

local COMMON = {}
for word in ([[a an and are as at be but by for from has have he i in is it its not of on or she
  that the their they this to was we were what with you]]):gmatch("%a+") do
  COMMON[word] = true
end

local function occurrences(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

--- Reduces the punctuation of other scripts to ASCII, and makes a word of each Chinese character
--- and kana, as word processors count them. The patterns are ranges of UTF-8 bytes.
local function simplify(text)
  for mark, plain in pairs({ ["’"] = "'", ["。"] = ". ", ["！"] = "! ", ["？"] = "? " }) do
    text = text:gsub(mark, plain)
  end
  return (text
    :gsub("[\226\227]\128[\128-\191]", " ")
    :gsub("\239\188[\128-\143\154-\160]", " ")
    :gsub("\194[\160-\191]", " ")
    :gsub("[\227-\233][\128-\191][\128-\191]", " %0 "))
end

local function most_frequent(counts, limit)
  local ranked = {}
  for word, count in pairs(counts) do
    if not COMMON[word] then
      ranked[#ranked + 1] = { word = word, count = count }
    end
  end
  table.sort(ranked, function(a, b)
    if a.count ~= b.count then
      return a.count > b.count
    end
    return a.word < b.word
  end)
  return { unpack(ranked, 1, math.min(limit, #ranked)) }
end

local function count_lines(text)
  local lines, paragraphs, in_paragraph = 0, 0, false
  for line in text:gmatch("[^\n]*\n?") do
    local filled = line:find("%S") ~= nil
    lines = lines + (line ~= "" and 1 or 0)
    paragraphs = paragraphs + (filled and not in_paragraph and 1 or 0)
    in_paragraph = filled
  end
  return lines, paragraphs
end

return function(text, top)
  local words, sentences, counts, in_sentence = 0, 0, {}, false
  for token in simplify(text):lower():gmatch("%S+") do
    local word = token:match("[%w\128-\255].*")
    if word then
      word = word:match("^.*[%w\128-\255]")
      counts[word] = (counts[word] or 0) + 1
      words = words + 1
      sentences = sentences + (in_sentence and 0 or 1)
      in_sentence = true
    end
    if token:find("[.!?][\"')%]]*$") then
      in_sentence = false
    end
  end
  local lines, paragraphs = count_lines(text)
  return {
    words = words,
    characters = occurrences(text, "[^\128-\191]"),
    sentences = sentences,
    lines = lines,
    paragraphs = paragraphs,
    reading_seconds = math.ceil(words * 60 / WORDS_PER_MINUTE),
    top_words = most_frequent(counts, top),
  }
end
