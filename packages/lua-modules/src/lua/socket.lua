local socket = ...

socket._VERSION = "LuaSocket 3.1.0"
socket.BLOCKSIZE = 2048

-- Marks what `try` throws, so that `protect` lets every other error through.
local Failure = {}

function socket.newtry(finalizer)
  return function(ok, ...)
    if ok then return ok, ... end
    if finalizer then pcall(finalizer) end
    error(setmetatable({ (...) }, Failure))
  end
end

socket.try = socket.newtry()

local function settle(ok, ...)
  if ok then return ... end
  if getmetatable((...)) == Failure then return nil, (...)[1] end
  error((...), 0)
end

function socket.protect(body)
  return function(...) return settle(pcall(body, ...)) end
end

function socket.skip(count, ...) return select(count + 1, ...) end

return socket
