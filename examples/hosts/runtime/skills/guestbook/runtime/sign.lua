return function(args)
  local db = vulcan.sqlite
  db.execute_script({ sql = "CREATE TABLE IF NOT EXISTS guests (name TEXT NOT NULL)" })
  db.execute_script({ sql = "INSERT INTO guests VALUES (?)", params = { args.name } })
  local last = db.query_json({ sql = "SELECT name, max(rowid) AS number FROM guests" }).rows[1]
  return ("%s is guest number %d"):format(last.name, last.number)
end
