import type { LuaInput } from "@luaskills-ts/vm";
import type { Arguments } from "../binding.js";
import type { Scalar } from "./protocol.js";
import { type CType, sizeOf, typeName } from "./types.js";

/** A pointer or a boxed number, as the Lua half keeps it. */
export type CData = CType & {
  /** The address or the number, in decimal. */
  readonly bits: string;
  /** The process in which a pointer means something. */
  readonly owner?: number;
};

export function wireType(type: CType): string {
  return type.depth > 0 ? "void *" : type.base;
}

/** Converts the arguments of one operation, and notes whose pointers they are. */
export class Operands {
  readonly owners: number[] = [];

  constructor(readonly args: Arguments) {}

  cdata(index: number): CData {
    const { values } = this.args;
    const data = values.type(index) === "table" && values.data(index, { maxBytes: 4096 });
    const { base, depth, bits, owner } = (data || {}) as Partial<CData>;
    if (typeof base !== "string" || typeof depth !== "number" || typeof bits !== "string") {
      return this.args.mistyped(index, "cdata");
    }
    if (typeof owner === "number") this.owners.push(owner);
    return { base, depth, bits, owner };
  }

  /** A pointer that is about to be followed. */
  pointer(index: number): CData {
    const pointer = this.cdata(index);
    return pointer.depth > 0 ? pointer : this.args.mistyped(index, "pointer");
  }

  value(index: number, type: CType): Scalar {
    if (type.depth > 0) return this.args.has(index) ? BigInt(this.pointer(index).bits) : null;
    const isBoxed = this.args.values.type(index) === "table";
    if (isBoxed && this.cdata(index).depth > 0) this.args.mistyped(index, typeName(type));
    return this.converted(index, type);
  }

  /** As a C cast converts it, so a pointer may become an integer and back. */
  converted(index: number, type: CType): Scalar {
    const number = this.#number(index, type);
    if (type.depth === 0 && type.base === "bool") return Number(number) !== 0;
    if (type.depth === 0 && !type.base.includes("int")) return Number(number);
    const whole = typeof number === "bigint" ? number : BigInt(Math.trunc(number % 2 ** 64) || 0);
    const wrap = type.depth === 0 && type.base.startsWith("int") ? BigInt.asIntN : BigInt.asUintN;
    return wrap((sizeOf(type) ?? 0) * 8, whole);
  }

  /** The type that C gives an argument in the `...` of a call. */
  promotedType(index: number): CType {
    const kind = this.args.values.type(index);
    if (kind === "number") return { base: "double", depth: 0 };
    if (kind === "boolean") return { base: "int32_t", depth: 0 };
    if (kind !== "table") return { base: "void", depth: 1 };
    const type = this.cdata(index);
    if (type.depth === 0 && type.base === "float") return { base: "double", depth: 0 };
    return (sizeOf(type) ?? 0) < 4 ? { base: "int32_t", depth: 0 } : type;
  }

  #number(index: number, type: CType): number | bigint {
    const { values } = this.args;
    if (values.type(index) === "boolean") return Number(values.truthy(index));
    if (values.type(index) !== "table") {
      return values.number(index) ?? this.args.mistyped(index, typeName(type));
    }
    const { bits } = this.cdata(index);
    return /^-?\d{1,20}$/.test(bits) ? BigInt(bits) : Number(bits);
  }
}

export function box({ base, depth }: CType, value: Scalar, owner?: number): CData {
  const bits = String(typeof value === "boolean" ? Number(value) : (value ?? 0));
  return { base, depth, bits, owner: depth > 0 ? owner : undefined };
}

/** NULL is nil, because nothing else can equal nil. An integer too large for a double is boxed. */
export function toLua(type: CType, value: Scalar, owner: number): LuaInput {
  if (type.depth > 0) return value ? box(type, value, owner) : null;
  const inexact = typeof value === "bigint" && !Number.isSafeInteger(Number(value));
  return inexact ? box(type, value) : value;
}
