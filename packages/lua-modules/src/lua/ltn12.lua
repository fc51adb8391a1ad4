local filter, source, sink, pump = {}, {}, {}, {}
local ltn12 = {
  _VERSION = "LTN12 1.0.3", BLOCKSIZE = 2048, filter = filter, source = source, sink = sink, pump = pump,
}

-- All that a filter makes of one chunk. It is asked again with "" while it has more, and at the
-- end with nil until it answers nil.
local function drain(transform, chunk)
  local parts, again = {}, chunk and ""
  local output = transform(chunk)
  while output and output ~= again do
    parts[#parts + 1] = output
    output = transform(again)
  end
  return table.concat(parts)
end

function filter.cycle(step, context, extra)
  return function(chunk)
    local output
    output, context = step(context, chunk, extra)
    return output
  end
end

function filter.chain(...)
  local filters, ended = { ... }, false
  return function(chunk)
    if ended then return nil end
    ended = chunk == nil
    local output = chunk or ""
    for _, transform in ipairs(filters) do
      if output ~= "" then output = drain(transform, output) end
      if ended then output = output .. drain(transform, nil) end
    end
    if not ended or output ~= "" then return output end
  end
end

function source.empty() return function() return nil end end

function source.error(message) return function() return nil, message end end

function source.file(file, message)
  if not file then return source.error(message or "unable to open file") end
  return function()
    local chunk = file:read(ltn12.BLOCKSIZE)
    if not chunk then file:close() end
    return chunk
  end
end

function source.string(text)
  local at = 1
  return function()
    if not text or at > #text then return nil end
    local first = at
    at = at + ltn12.BLOCKSIZE
    return text:sub(first, at - 1)
  end
end

function source.table(chunks)
  local index = 0
  return function()
    index = index + 1
    return chunks[index]
  end
end

function source.simplify(read)
  return function()
    local chunk, following = read()
    if not chunk then return nil, following end
    read = following or read
    return chunk
  end
end

function source.rewind(read)
  local returned = {}
  return function(chunk)
    if chunk then return table.insert(returned, chunk) end
    if #returned > 0 then return table.remove(returned) end
    return read()
  end
end

function source.chain(read, ...)
  local transform, ended = filter.chain(...), false
  return function()
    while not ended do
      local chunk, message = read()
      if message and not chunk then return nil, message end
      ended = chunk == nil
      local output = transform(chunk)
      if output ~= "" then return output end
    end
  end
end

function source.cat(...)
  local sources, index = { ... }, 1
  return function()
    while sources[index] do
      local chunk, message = sources[index]()
      if chunk or message then return chunk, message end
      index = index + 1
    end
  end
end

function sink.null() return function() return 1 end end

function sink.error(message) return function() return nil, message end end

function sink.table(chunks)
  chunks = chunks or {}
  return function(chunk)
    chunks[#chunks + 1] = chunk
    return 1
  end, chunks
end

function sink.file(file, message)
  if not file then return sink.error(message or "unable to open file") end
  return function(chunk)
    if chunk then return file:write(chunk) end
    file:close()
    return 1
  end
end

function sink.simplify(write)
  return function(chunk, message)
    local ok, following = write(chunk, message)
    if not ok then return nil, following end
    write = following or write
    return 1
  end
end

function sink.chain(...)
  local filters = { ... }
  local write = table.remove(filters)
  local transform = filter.chain(table.unpack(filters))
  return function(chunk, message)
    local output = transform(chunk)
    if output and output ~= "" then
      local ok, failure = write(output)
      if not ok then return nil, failure end
    end
    if chunk then return 1 end
    return write(nil, message)
  end
end

function pump.step(read, write)
  local chunk, read_failure = read()
  local ok, write_failure = write(chunk, read_failure)
  if chunk and ok then return 1 end
  return nil, read_failure or write_failure
end

function pump.all(read, write, step)
  step = step or pump.step
  while true do
    local ok, message = step(read, write)
    if message and not ok then return nil, message end
    if not ok then return 1 end
  end
end

return ltn12
