local host, iconv = ...

iconv.VERSION = "iconv 7"
iconv.ERROR_NO_MEMORY, iconv.ERROR_UNKNOWN, iconv.ERROR_FINALIZED = 1, 4, 5

function iconv.iconv(converter, text)
  return host.iconv(text, converter.to, converter.from)
end

local Converter = { __index = { iconv = iconv.iconv } }

function iconv.new(to, from)
  if not host.new(to, from) then
    return nil, ("iconv: conversion from '%s' to '%s' is not supported"):format(from, to)
  end
  return setmetatable({ to = to, from = from }, Converter)
end

iconv.open = iconv.new

return iconv
