// Every change that we make to wasmoon's binary, in memory. Skills are written for LuaJIT and the
// binary is Lua 5.4; an edit costs nothing at run time and keeps error positions, unlike a wrapper
// in Lua. The binary's hash is pinned, so its indices and addresses are constants. To read the
// original of a function, run `wasm-objdump -d` on wasmoon/dist/glue.wasm.

import { ADDRESS_SALT, CONSTANTS } from "./layout.js";
import type { CodeEdit, Edits } from "./rewrite.js";

/** Functions, by their names in Lua's and musl's sources. */
const F = {
  lua_rotate: 36,
  lua_pushvalue: 38,
  lua_type: 39,
  lua_isstring: 44,
  lua_tonumberx: 50,
  lua_tointegerx: 51,
  lua_topointer: 58,
  lua_geti: 72,
  lua_rawgeti: 74,
  lua_callk: 90,
  luaL_argerror: 119,
  luaL_getmetafield: 123,
  luaL_checklstring: 133,
  luaL_checktype: 135,
  luaL_checkany: 136,
  luaL_addlstring: 143,
  luaB_error: 171,
  ipairs: 176,
  ipairsaux: 177,
  luaB_tonumber: 194,
  typeerror: 272,
  luaG_runerror: 273,
  luaD_rawrunprotected: 283,
  math_ceil: 386,
  math_floor: 391,
  math_modf: 397,
  ll_require: 424,
  luaO_rawarith: 426,
  luaO_str2num: 428,
  str_format: 493,
  gmatch_aux: 495,
  str_gsub: 496,
  arith: 514,
  luaH_get: 526,
  luaH_getn: 534,
  tinsert: 538,
  tremove: 541,
  luaV_execute: 575,
  fmod: 591,
  snprintf: 622,
  fmt_fp: 652,
  malloc: 657,
  free: 660,
};

const FLOAT_FORMAT = 4730;
const INTEGER_FORMAT = 6219;
const IPAIRS = CONSTANTS;
const TYPE_ERROR = CONSTANTS + 16;
const ARITHMETIC_ERROR = CONSTANTS + 64;

/** Text to write into the C data before Lua starts. */
export const DATA_EDITS: readonly (readonly [address: number, text: string])[] = [
  [IPAIRS, "__ipairs"],
  [TYPE_ERROR, "attempt to %s%s (a %s value)"],
  [ARITHMETIC_ERROR, "attempt to perform arithmetic on a %s value"],
  // Was " (%s '%s')", which names the variable in a type error.
  [8007, " %s '%s'\0"],
  // Was "-0123456789": a float that printed as only those got ".0" after it.
  [7297, "\0"],
  // The lexer's classes of the bytes 128 to 255: they are letters, so names can be UTF-8.
  [9649, "\x05".repeat(128)],
];

const BYTES: Edits["bytes"] = [
  // Memory starts at 10 pages, not 256.
  ["05 07 01 01 8002 808002", "05 07 01 01 8a00 808002"],
  // The C stack is 384 KiB, not 1 MiB: the stack pointer, and then the start of the heap.
  ["7f01 41c092c200 0b", "7f01 41c0929a00 0b"],
  ["487a0000 408910", "487a0000 408906"],
  // The pointer to `os_execute` becomes one to the import `system`, which has the same type. It is
  // the gate through which Lua calls all host functions.
  ["b703 b803 b903", "b703 8300 b903"],
];

const before = (fn: number, find: string, code: string) => ({ fn, find, put: `${code}\n${find}` });

/** Addresses repeat in every instance, and skills use them as entropy, so those shown are salted. */
const ADDRESSES: CodeEdit[] = [
  before(F.lua_topointer, "return end const 0 set 0 get 2", `const ${ADDRESS_SALT} load 0 xor`),
  before(F.lua_topointer, "set 0 end get 0 end", `const ${ADDRESS_SALT} load 0 xor`),
];

/** `setjmp` used an unchecked `malloc`, which fails at the memory cap. Its frame has room to spare. */
const PROTECTED_CALLS: CodeEdit[] = [
  { fn: F.luaD_rawrunprotected, find: `const 40 call ${F.malloc}`, put: "get 3 const 32 add" },
  { fn: F.luaD_rawrunprotected, find: `get 5 call ${F.free}`, put: "", times: 2 },
];

/** LuaJIT's remainder, which is also much faster than `fmod`. It needs no fix of its sign. */
const remainder = (a: number, b: number) =>
  `get ${a} get ${a} get ${b} f64.div f64.floor get ${b} f64.mul f64.sub`;

/** Numerals are floats, so the interpreter needs its short cut into arrays for them too. */
const floatIndex = (table: number, key: number, branch: number): CodeEdit => ({
  fn: F.luaV_execute,
  find: `br_if ${branch} get ${table} load 0 get ${key} call ${F.luaH_get}`,
  put: `br_if ${branch} block_i32 block
    get ${key} load8_u 8 const 19 ne br_if 0
    get ${key} f64.load 0 tee 20 trunc_sat_f64_s tee 1 f64.convert_i32_s get 20 f64.ne br_if 0
    get 1 const 1 sub tee 1 get ${table} load 0 load 8 ge_u br_if 0
    get ${table} load 0 load 12 get 1 const 4 shl add br 1
    end get ${table} load 0 get ${key} call ${F.luaH_get} end`,
});

const NUMBERS: CodeEdit[] = [
  // Numerals are doubles, so nothing wraps: the integer parser always fails.
  { fn: F.luaO_str2num, find: "get 8 get 5 eqz or br_if 0", put: "br 0" },
  // "inf" and "nan" are numerals.
  { fn: F.luaO_str2num, find: "const 78 eq", put: "drop const 0" },
  // So is 0b101. Local 2 points at the first digit, and local 7 is the sign.
  before(
    F.luaO_str2num,
    "block_i32 block get 1",
    `get 2 load16_u 0 const 0x2000 or const 0x6230 eq get 2 load8_u 2 const 1 or const 49 eq and if
      get 2 const 2 add set 3
      loop
        get 10 get 10 f64.add get 3 load8_u 0 const 1 and f64.convert_i32_s f64.add set 10
        get 3 const 1 add tee 3 load8_u 0 const 1 or const 49 eq br_if 0
      end
      get 3 load8_u 0 eqz if
        get 1 get 10 f64.const -1 f64.const 1 get 7 select f64.mul f64.store 0
        get 1 const 19 store8 8
        get 6 const 208 add global.set 0 get 3 get 0 sub const 1 add return
      end
    end`,
  ),
  // Rounding gives a double too, as if the result were too large for an integer.
  ...[F.math_ceil, F.math_floor, F.math_modf].map((fn) => ({
    fn,
    find: `f64.const ${-(2 ** 63)} f64.ge eqz br_if 0`,
    put: "br 0",
  })),
  // Library functions truncate a fraction where they need an integer.
  { fn: F.lua_tointegerx, find: "f64.floor tee 6 get 7", put: "f64.trunc tee 6 get 6" },
  { fn: F.luaO_rawarith, find: `get 7 get 5 call ${F.fmod}`, put: `${remainder(7, 5)} set 6 br 1` },
  {
    fn: F.luaV_execute,
    find: `tee 21 call ${F.fmod}`,
    put: `set 21 set 20 ${remainder(20, 21)} set 20 const 19 set 2 br 1`,
    times: 2,
  },
  floatIndex(5, 9, 97),
  floatIndex(8, 2, 91),
  // A number prints the same whether it is an integer or a float. Local 3 points at it.
  before(
    F.snprintf,
    "global.get 0 const 16 sub",
    `get 2 const ${INTEGER_FORMAT} eq if
      get 3 get 3 i64.load 0 f64.convert_i64_s f64.store 0 const ${FLOAT_FORMAT} set 2
    end
    get 2 const ${FLOAT_FORMAT} eq if
      ;; NaN has no sign.
      get 3 f64.load 0 get 3 f64.load 0 f64.ne if get 3 get 3 f64.load 0 f64.abs f64.store 0 end
      ;; Whole numbers below 1e14 take the much faster integer format.
      get 3 f64.load 0 f64.trunc get 3 f64.load 0 f64.eq
      get 3 f64.load 0 f64.abs f64.const 1 f64.ge and
      get 3 f64.load 0 f64.abs f64.const 1e14 f64.lt and if
        get 3 get 3 f64.load 0 i64.trunc_f64_s i64.store 0 const ${INTEGER_FORMAT} set 2
      end
    end`,
  ),
  // Formatting rounds a tie away from zero, not to even.
  { fn: F.fmt_fp, find: "f64.const 1 f64.const 1.5", put: "f64.const 1.5 f64.const 1.5" },
];

const TONUMBER: CodeEdit[] = [
  // Base 10 is the same as no base.
  {
    fn: F.luaB_tonumber,
    find: "const 0 le_s",
    put: `const 0 le_s get 0 const 2 const 0 call ${F.lua_tonumberx} f64.const 10 f64.eq or`,
  },
  // With a base, a number is read as its text,
  {
    fn: F.luaB_tonumber,
    find: `const 4 call ${F.luaL_checktype}`,
    put: `const 0 call ${F.luaL_checklstring} drop`,
  },
  // and base 16 skips "0x".
  {
    fn: F.luaB_tonumber,
    find: "or add tee 3",
    put: `or add tee 3
      get 3 load16_u 0 const 0x2000 or const 0x7830 eq get 8 i64.const 16 i64.eq and
      const 1 shl add tee 3`,
  },
];

const STRINGS: CodeEdit[] = [
  // An empty match may follow another match. Only after an empty one must the search move on.
  {
    fn: F.str_gsub,
    find: "get 9 tee 2 end",
    put: "get 9 const 0 get 9 get 4 eq select set 2 get 9 end",
  },
  {
    fn: F.gmatch_aux,
    find: "get 1 get 2 store 0 get 1 get 2 store 8",
    put: "get 1 get 2 get 2 get 0 eq add store 0",
  },
  // In a replacement, % escapes any character. Local 5 points at it; last in the text, it raises.
  before(
    F.str_gsub,
    "get 1 const 37 store 16",
    `get 5 const 1 add get 7 get 1 load 860 add lt_u if
      get 1 const 40 add get 5 const 1 add const 1 call ${F.luaL_addlstring} br 1
    end`,
  ),
  // %q quotes a number's text.
  { fn: F.str_format, find: "br_table 5 5 5 2 1 0 2", put: "br_table 5 5 5 2 0 0 2" },
];

const checkTable = `get 0 const 1 const 5 call ${F.luaL_checktype}`;
const outOfBounds = `get 0 const 2 const 2304 call ${F.luaL_argerror} drop`;

const TABLES: CodeEdit[] = [
  // Any position will do for `insert`, and `remove` returns nothing for one outside the sequence.
  { fn: F.tinsert, find: outOfBounds, put: "" },
  {
    fn: F.tremove,
    find: `get 2 i64.eq br_if 0 get 1 i64.const 1 i64.sub get 2 i64.le_u br_if 0 ${outOfBounds}`,
    put: "i64.const 1 i64.sub get 2 i64.ge_u if const 0 return end",
  },
  // `ipairs` obeys __ipairs and ignores __index.
  {
    fn: F.ipairs,
    find: `get 0 const 1 call ${F.luaL_checkany}`,
    put: `get 0 const 1 const ${IPAIRS} call ${F.luaL_getmetafield} if
      get 0 const 1 call ${F.lua_pushvalue}
      get 0 const 1 const 3 const 0 const 0 call ${F.lua_callk} const 3 return
    end ${checkTable}`,
  },
  {
    fn: F.ipairsaux,
    find: `call ${F.lua_geti}`,
    put: `get 0 load 20 load 0 load8_u 24 const 69 ne if ${checkTable} end call ${F.lua_rawgeti}`,
  },
];

const typeAt = (index: number) => `get 0 const ${index} call ${F.lua_type}`;
const isStringOrNumber = (index: number) => `get 0 const ${index} call ${F.lua_isstring}`;

const ERRORS: CodeEdit[] = [
  // `error(42)` gets a position, as a string does.
  { fn: F.luaB_error, find: `call ${F.lua_type} const 4 ne`, put: `call ${F.lua_isstring} eqz` },
  // "attempt to index local 't' (a nil value)", when local 3 names a variable.
  {
    fn: F.typeerror,
    find: "const 2336",
    put: `const ${TYPE_ERROR} const 2336 get 3 load8_u 0 select
      get 3 load8_u 0 if get 4 get 3 store 4 get 4 get 1 store 8 end`,
  },
  // Code without line numbers, such as our library, gives an error no position rather than "?:-1:".
  before(F.luaG_runerror, "block get 2 load 64", "get 2 load 64 eqz br_if 0"),
  // Arithmetic on a string blames the operand that is neither string nor number, or else a string.
  {
    fn: F.arith,
    find: "get 2 const 2 add store 0 get 0 const 8531",
    put: `const 4 ${typeAt(2)} ${isStringOrNumber(2)} select ${typeAt(1)} ${isStringOrNumber(1)} select
      const 2 shl load 11668 store 0 get 0 const ${ARITHMETIC_ERROR}`,
  },
];

/** `require` returns the module alone, without the file's name. */
const REQUIRE: CodeEdit[] = [
  { fn: F.ll_require, find: "const 2 set 3", put: "const 1 set 3" },
  { fn: F.ll_require, find: `get 0 const -2 const 1 call ${F.lua_rotate} end`, put: "end" },
];

export const EDITS: Edits = {
  bytes: BYTES,
  code: [ADDRESSES, PROTECTED_CALLS, NUMBERS, TONUMBER, STRINGS, TABLES, ERRORS, REQUIRE].flat(),
  exports: { luaH_getn: F.luaH_getn },
};
