return function(args)
  local store = dofile(vulcan.path.join(vulcan.context.entry_dir, "store.lua"))
  return store.lines(store.search(store.text(args, "query"), store.limit(args)), function(hit)
    return hit.title .. ": " .. hit.content_snippet:gsub("</mark><mark>", ""):gsub("</?mark>", "**")
  end)
end
