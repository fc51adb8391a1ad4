return function(args)
  local store = dofile(vulcan.path.join(vulcan.context.entry_dir, "store.lua"))
  if args.title ~= nil then
    return store.read(store.text(args, "title"))
  end
  return store.lines(store.list(), function(note)
    return note.title
  end)
end
