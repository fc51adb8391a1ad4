return function(args)
  local store = dofile(vulcan.path.join(vulcan.context.entry_dir, "store.lua"))
  return store.lines(store.similar(store.text(args, "text"), store.limit(args)), function(note)
    -- For vectors of length 1, this is the cosine of the angle between them.
    return ("%s (%.0f%% alike)"):format(note.title, math.max(0, 100 - 50 * note._distance))
  end)
end
