import type { JsonObject } from "@luaskills-ts/core";
import { z } from "zod";
import { OPERATIONS } from "./operations/table.js";

export interface OperationSchemas {
  readonly summary: string;
  readonly request: JsonObject;
  readonly result: JsonObject;
}

/** JSON Schemas (draft 2020-12) of every operation, by name. */
export function ffiSchemas(): Record<string, OperationSchemas> {
  const convert = (schema: z.ZodType) =>
    z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as JsonObject;
  return Object.fromEntries(
    [...OPERATIONS].map(([name, { summary, request, result }]) => [
      name,
      { summary, request: convert(request), result: convert(result) },
    ]),
  );
}
