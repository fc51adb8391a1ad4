-- The notes live in a full-text index, and their vectors in LanceDB. The title is the key of both,
-- so a save or a delete that was cut short can simply be repeated.
local vectors = dofile(vulcan.path.join(vulcan.context.entry_dir, "embed.lua"))
local sqlite, lancedb = vulcan.sqlite, vulcan.lancedb
local store = {}

local function index(input)
  input.index_name, input.tokenizer_mode = "notes", "jieba"
  return input
end

local function query(sql, ...)
  sqlite.ensure_fts_index(index({}))
  return sqlite.query_json({ sql = sql, params = { ... } }).rows
end

--- LanceDB conditions take no parameters, so the key is in a form that needs no quoting.
local function key_of(title)
  return (title:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end))
end

function store.text(args, name)
  local value = type(args[name]) == "string" and args[name]
  local first = value and value:find("%S")
  if not first then
    error(name .. " must be a string that is not blank", 0)
  end
  return value:match(".*%S", first)
end

function store.limit(args)
  local limit = args.limit or 10
  if type(limit) ~= "number" or limit < 1 or limit > 200 or limit % 1 ~= 0 then
    error("limit must be a whole number from 1 to 200", 0)
  end
  return limit
end

--- Returns whether the note is new.
function store.save(title, text)
  local row = { key = key_of(title), title = title, vector = vectors.embed(title .. " " .. text) }
  local upsert = { table_name = "notes", rows = { row }, key_columns = { "key" } }
  if not pcall(lancedb.vector_upsert, upsert) then
    -- Another call may make the table first. Any other fault shows in the second upsert.
    pcall(lancedb.create_table, {
      table_name = "notes",
      columns = {
        { name = "key", column_type = "string", nullable = false },
        { name = "title", column_type = "string" },
        { name = "vector", column_type = "vector_float32", vector_dim = vectors.dimensions },
      },
    })
    lancedb.vector_upsert(upsert)
  end
  local document = index({ id = title, file_path = title, title = title, content = text })
  return sqlite.upsert_fts_document(document).affected_rows == 1
end

function store.read(title)
  local row = query("SELECT content FROM notes WHERE id = ?", title)[1]
  if not row then
    error("There is no note called " .. title, 0)
  end
  return row.content
end

function store.list()
  return query("SELECT title FROM notes ORDER BY title")
end

function store.search(words, limit)
  return sqlite.search_fts(index({ query = words, limit = limit })).hits
end

function store.similar(text, limit)
  if #query("SELECT 1 FROM notes LIMIT 1") == 0 then
    return {}
  end
  local search = { table_name = "notes", vector = vectors.embed(text), limit = limit }
  return lancedb.vector_search(search).data_json
end

function store.delete(title)
  store.read(title)
  lancedb.delete({ table_name = "notes", condition = "key = '" .. key_of(title) .. "'" })
  sqlite.delete_fts_document(index({ id = title }))
end

--- One line for each row.
function store.lines(rows, describe)
  local lines = {}
  for i, row in ipairs(rows) do
    lines[i] = "- " .. describe(row):gsub("%s+", " ")
  end
  return #lines > 0 and table.concat(lines, "\n") or "No notes found."
end

return store
