-- Lua's `io` and `print`, over the host's files. A file is a userdata that holds their number.
local host = ...
local read, write, is_open = host.read, host.write, host.is_open
local metatable_of, set_metatable = debug.getmetatable, debug.setmetatable
local concat, pack, unpack, format = table.concat, table.pack, table.unpack, string.format

local io = {}
local File = {
  __name = "FILE*",
  __gc = host.discard,
  __close = host.discard,
  close = host.close,
  flush = host.flush,
  seek = host.seek,
  setvbuf = host.setvbuf,
}
File.__index = File

function File:__tostring()
  return is_open(self) and format("file (%p)", self) or "file (closed)"
end

local function wrap(handle, ...)
  if not handle then return nil, ... end
  return set_metatable(handle, File)
end

local function read_one(file, what)
  local value, extra, errno = read(file, what)
  if extra == true then return tonumber(value) end
  if extra then return nil, extra, errno end
  return value
end

function File:read(...)
  local count = select("#", ...)
  if count <= 1 then return read_one(self, ...) end
  local values = { ... }
  for i = 1, count do
    local value, message, errno = read_one(self, values[i])
    if message then return nil, message, errno end
    values[i] = value
    if value == nil then return unpack(values, 1, i) end
  end
  return unpack(values, 1, count)
end

function File:write(...)
  local _, message, errno = write(self, ...)
  if message then return nil, message, errno end
  return self
end

local read_formats, write_values = File.read, File.write

local function lines(file, owned, ...)
  if not is_open(file) then error("attempt to use a closed file", 0) end
  local formats = pack(...)
  local function finish(value, ...)
    if value ~= nil then return value, ... end
    if ... then error(..., 0) end
    if owned then host.close(file) end
  end
  return function() return finish(read_formats(file, unpack(formats, 1, formats.n))) end
end

function File:lines(...) return lines(self, false, ...) end

io.stdin, io.stdout, io.stderr = wrap(host.standard(1)), wrap(host.standard(2)), wrap(host.standard(3))
local stdout = io.stdout
local input, output = io.stdin, io.stdout

function io.open(...) return wrap(host.open(...)) end
function io.popen(...) return wrap(host.popen(...)) end
function io.tmpfile() return wrap(host.tmpfile()) end
function io.read(...) return read_formats(input, ...) end
function io.write(...) return write_values(output, ...) end
function io.flush() return host.flush(output) end
function io.close(file) return host.close(file or output) end

function io.type(value)
  if type(value) ~= "userdata" or metatable_of(value) ~= File then return nil end
  return is_open(value) and "file" or "closed file"
end

local function to_file(file, mode)
  if type(file) == "userdata" then
    if not is_open(file) then error("attempt to use a closed file", 0) end
    return file
  end
  local handle, message = host.open(file, mode)
  return wrap(handle or error(message, 0))
end

function io.lines(path, ...)
  if path == nil then return lines(input, false, ...) end
  local file = to_file(path, "r")
  -- The fourth value closes the file when a loop ends early.
  return lines(file, true, ...), nil, nil, file
end

function io.input(file)
  if file then input = to_file(file, "r") end
  return input
end

function io.output(file)
  if file then output = to_file(file, "w") end
  return output
end

function _G.print(...)
  local values = pack(...)
  for i = 1, values.n do values[i] = tostring(values[i]) end
  write(stdout, concat(values, "\t", 1, values.n), "\n")
end

_G.io, package.loaded.io = io, io
