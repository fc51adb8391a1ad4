import { LuaSkillsError } from "@luaskills-ts/core";
import type { Arguments } from "../binding.js";
import type { Native } from "./native.js";
import type { Scalar } from "./protocol.js";
import { type CType, sizeOf } from "./types.js";
import { box, type CData, Operands, toLua, wireType } from "./values.js";

/** The element at the index in argument 1 of the pointer in argument 0. */
function element(operands: Operands): { pointer: CData; type: CType; address: bigint } {
  const pointer = operands.pointer(0);
  const type = { base: pointer.base, depth: pointer.depth - 1 };
  const size = sizeOf(type) ?? operands.args.refuse(0, `the size of '${type.base}' is unknown`);
  const offset = BigInt(operands.args.integer(1)) * BigInt(size);
  return { pointer, type, address: BigInt.asUintN(64, BigInt(pointer.bits) + offset) };
}

export function memoryFunctions(native: Native) {
  const on =
    <T>(body: (operands: Operands, args: Arguments) => T) =>
    (args: Arguments) =>
      body(new Operands(args), args);
  const address = (operands: Operands) => BigInt(operands.pointer(0).bits);
  const size = (args: Arguments, index: number) =>
    args.integer(index) >= 0 ? args.integer(index) : args.refuse(index, "negative size");
  return {
    cast: on((operands, args) => {
      const type = { base: args.text(1), depth: args.integer(2) };
      if (!sizeOf(type)) args.refuse(0, `the size of '${type.base}' is unknown`);
      return box(type, args.has(0) ? operands.converted(0, type) : null, operands.owners[0]);
    }),
    new: on((operands, args) => {
      const { value, owner } = native.run(operands, { op: "allocate", size: size(args, 1) });
      if (!value) throw new LuaSkillsError("memory_limit", "ffi: not enough memory");
      return box({ base: args.text(0), depth: args.integer(2) }, value as Scalar, owner);
    }),
    free: on((operands) => void native.run(operands, { op: "free", address: address(operands) })),
    offset: on((operands) => {
      const { pointer, address } = element(operands);
      return box(pointer, address, pointer.owner);
    }),
    get: on((operands) => {
      const { type, address } = element(operands);
      const { value, owner } = native.run(operands, { op: "get", address, type: wireType(type) });
      return toLua(type, value as Scalar, owner);
    }),
    set: on((operands) => {
      const { type, address } = element(operands);
      const value = operands.value(2, type);
      return void native.run(operands, { op: "set", address, type: wireType(type), value });
    }),
    string: on((operands, args) => {
      const length = args.has(1) ? size(args, 1) : null;
      return native.run(operands, { op: "read", address: address(operands), length }).value;
    }),
    copy: on((operands, args) => {
      const bytes = args.bytes(1);
      if (bytes.length === 0) return undefined;
      return void native.run(operands, { op: "write", address: address(operands), bytes });
    }),
  };
}
