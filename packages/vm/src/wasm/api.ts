import type { LuaModule } from "../types.js";

/** The slice of the binary's C API that we call. `L` is a `lua_State *`. */
export interface LuaExports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  __wasm_call_ctors(): void;
  readonly __indirect_function_table: { get(index: number): (a: number, b: number) => void };
  setThrew(threw: number, value: number): void;
  stackSave(): number;
  stackRestore(pointer: number): void;
  luaL_newstate(): number;
  luaL_loadbufferx(L: number, text: number, size: number, name: number, mode: number): number;
  luaH_getn(table: number): bigint;
  lua_checkstack(L: number, slots: number): number;
  lua_copy(L: number, from: number, to: number): void;
  lua_createtable(L: number, items: number, fields: number): void;
  lua_error(L: number): never;
  lua_gettop(L: number): number;
  lua_newuserdatauv(L: number, size: number, values: number): number;
  lua_pcallk(L: number, args: number, results: number, handler: number, ctx: 0, k: 0): number;
  lua_pushcclosure(L: number, fn: number, upvalues: number): void;
  lua_pushlstring(L: number, bytes: number, size: number): number;
  lua_rawget(L: number, index: number): number;
  lua_rawset(L: number, index: number): void;
  lua_setmetatable(L: number, index: number): number;
  lua_settop(L: number, index: number): void;
  lua_tolstring(L: number, index: number, size: 0): number;
  luaopen_base(L: number): number;
  luaopen_coroutine(L: number): number;
  luaopen_debug(L: number): number;
  luaopen_math(L: number): number;
  luaopen_os(L: number): number;
  luaopen_package(L: number): number;
  luaopen_string(L: number): number;
  luaopen_table(L: number): number;
  luaopen_utf8(L: number): number;
}

interface WebAssemblyApi {
  Module: new (bytes: Uint8Array) => LuaModule;
  Instance: new (module: LuaModule, imports: object) => { readonly exports: LuaExports };
}

/** Node's types leave WebAssembly to the DOM library, which we do not want. */
export const wasm = (globalThis as unknown as { WebAssembly: WebAssemblyApi }).WebAssembly;
