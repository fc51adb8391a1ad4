return function(args)
  local store = dofile(vulcan.path.join(vulcan.context.entry_dir, "store.lua"))
  local title = store.text(args, "title")
  store.delete(title)
  return "Deleted " .. title
end
