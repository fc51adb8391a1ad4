import type { ENUMS, MESSAGES, ONE_OF } from "./messages.js";
import type { RPCS } from "./rpcs.js";

interface Scalars {
  string: string;
  bool: boolean;
  bytes: Uint8Array;
  float: number;
  double: number;
  uint32: number;
  /** Counts and times, which stay below 2^53. */
  uint64: number;
  int64: bigint;
  sint64: bigint;
}

type Field<Type> = Type extends `${infer Item}[]`
  ? Field<Item>[]
  : Type extends keyof Scalars
    ? Scalars[Type]
    : Type extends keyof typeof ENUMS
      ? (typeof ENUMS)[Type][number]
      : Type extends keyof typeof MESSAGES
        ? Message<Type>
        : never;

type Fields<Shape> = {
  -readonly [Name in keyof Shape]:
    | Field<Shape[Name]>
    | (Shape[Name] extends keyof typeof MESSAGES ? undefined : never);
};

export type Message<Name extends keyof typeof MESSAGES> = Name extends typeof ONE_OF
  ? Partial<Fields<(typeof MESSAGES)[Name]>>
  : Fields<(typeof MESSAGES)[Name]>;

export type Rpc = keyof typeof RPCS;
export type Request<Name extends Rpc> = Fields<(typeof RPCS)[Name][0]>;
export type Response<Name extends Rpc> = Fields<(typeof RPCS)[Name][1]>;
/** A sender may leave out any field, which then reads as zero. */
export type Outgoing<Whole> = Partial<Whole>;
