-- LuaJIT's `bit`: operations on 32 bits, with signed results.
local format, sub = string.format, string.sub
-- Numerals are floats, and `|` makes them integers.
local MASK, SIGN, SHIFT = 0xffffffff | 0, 0x80000000 | 0, 31 | 0
local ROUNDER = 2 ^ 52 + 2 ^ 51

local function unsigned(x) return (x + ROUNDER - ROUNDER) % 2 ^ 32 | 0 end
local function signed(bits) return (bits & MASK ~ SIGN) - 2 ^ 31 end

local function band(a, b, ...)
  if b == nil then return signed(unsigned(a)) end
  if ... then return band(band(a, b), ...) end
  return signed(unsigned(a) & unsigned(b))
end

local function bor(a, b, ...)
  if b == nil then return signed(unsigned(a)) end
  if ... then return bor(bor(a, b), ...) end
  return signed(unsigned(a) | unsigned(b))
end

local function bxor(a, b, ...)
  if b == nil then return signed(unsigned(a)) end
  if ... then return bxor(bxor(a, b), ...) end
  return signed(unsigned(a) ~ unsigned(b))
end

local bit = { band = band, bor = bor, bxor = bxor }

function bit.tobit(x) return signed(unsigned(x)) end
function bit.bnot(x) return signed(~unsigned(x)) end
function bit.lshift(x, n) return signed(unsigned(x) << (unsigned(n) & SHIFT)) end
function bit.rshift(x, n) return signed(unsigned(x) >> (unsigned(n) & SHIFT)) end
function bit.arshift(x, n) return signed(unsigned(x)) // 2 ^ (unsigned(n) & SHIFT) end

function bit.rol(x, n)
  x, n = unsigned(x), unsigned(n) & SHIFT
  return signed(x << n | x >> 32 - n)
end

function bit.ror(x, n) return bit.rol(x, -n) end

function bit.bswap(x)
  x = unsigned(x)
  return signed(x << 24 | (x & 0xff00) << 8 | x >> 8 & 0xff00 | x >> 24)
end

function bit.tohex(x, digits)
  digits = digits or 8
  if digits == 0 then return "" end
  return sub(format(digits < 0 and "%08X" or "%08x", unsigned(x)), digits < 0 and digits or -digits)
end

return bit
