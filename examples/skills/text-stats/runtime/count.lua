local function report(stats)
  local lines = {
    "Words:        " .. stats.words,
    "Characters:   " .. stats.characters,
    "Sentences:    " .. stats.sentences,
    "Lines:        " .. stats.lines,
    "Paragraphs:   " .. stats.paragraphs,
    ("Reading time: %d min %d s"):format(math.floor(stats.reading_seconds / 60), stats.reading_seconds % 60),
  }
  local frequent = {}
  for index, item in ipairs(stats.top_words) do
    frequent[index] = ("%s (%d)"):format(item.word, item.count)
  end
  if #frequent > 0 then
    lines[#lines + 1] = "Top words:    " .. table.concat(frequent, ", ")
  end
  return table.concat(lines, "\n")
end

return function(args)
  local top = args.top or 5
  if type(args.text) ~= "string" then
    error("text must be a string")
  elseif type(top) ~= "number" or top < 0 or top > 100 then
    error("top must be a number from 0 to 100")
  end
  local measure = dofile(vulcan.path.join(vulcan.context.entry_dir, "measure.lua"))
  local stats = measure(args.text, top)
  return args.format == "json" and vulcan.json.encode(stats) or report(stats)
end
