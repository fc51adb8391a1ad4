return function(args)
  local store = dofile(vulcan.path.join(vulcan.context.entry_dir, "store.lua"))
  local title = store.text(args, "title")
  return (store.save(title, store.text(args, "text")) and "Saved " or "Replaced ") .. title
end
