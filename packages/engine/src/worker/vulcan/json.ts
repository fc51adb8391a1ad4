import type { Json } from "@luaskills-ts/core";
import type { WorkerState } from "../state.js";
import { bind } from "./arguments.js";

const MAX_DEPTH = 127;

/** Refuses what `JSON.parse` lets through and Lua cannot hold faithfully. */
function check(value: Json, depth: number): void {
  if (typeof value === "string") {
    if (!value.isWellFormed()) throw new Error("lone surrogate in a \\u escape");
  } else if (typeof value === "number") {
    if (!Number.isFinite(value)) throw new Error("number out of range");
  } else if (typeof value === "object" && value !== null) {
    if (depth >= MAX_DEPTH)
      throw new Error(`recursion limit exceeded: nested deeper than ${MAX_DEPTH}`);
    if (!Array.isArray(value)) for (const key in value) check(key, depth);
    for (const child of Array.isArray(value) ? value : Object.values(value))
      check(child, depth + 1);
  }
}

export function jsonNamespace(state: WorkerState) {
  return bind(state, "json", {
    encode: ({ values }) => values.json(0, state.reading()),
    decode(args) {
      const value: Json = JSON.parse(args.name(0, "text"));
      check(value, 0);
      return value;
    },
  });
}
