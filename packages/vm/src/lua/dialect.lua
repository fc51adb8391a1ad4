local host, run = ...
_G.unpack = table.unpack
_G.jit = { os = host.os, arch = host.arch }
package.loaded.jit = _G.jit
