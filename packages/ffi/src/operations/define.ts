import type { Value } from "@luaskills-ts/core";
import { z } from "zod";
import type { CallbackSlots, FfiCallOptions } from "../api.js";
import type { EngineId, Engines } from "../hosting/engines.js";
import type { Hosted } from "../hosting/open.js";
import { u64 } from "../schemas/common.js";

export interface CallEnvironment extends FfiCallOptions {
  readonly engines: Engines;
  readonly slots: CallbackSlots;
  /** Throws if this call comes from inside a callback of that engine. */
  enter(id: EngineId): void;
}

export interface Operation<Request = never> {
  readonly summary: string;
  readonly request: z.ZodType;
  readonly result: z.ZodType;
  run(request: Request, call: CallEnvironment): Value | Promise<Value>;
}

export type Operations = Readonly<Record<string, Operation>>;
export type Fields<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface Description<Shape> {
  readonly summary: string;
  readonly request: Shape;
  readonly result: z.ZodType;
}

export function operation<Shape extends z.ZodRawShape>(
  definition: Description<Shape> & Pick<Operation<Fields<Shape>>, "run">,
): Operation {
  return { ...definition, request: z.object(definition.request) };
}

/** An operation whose request also has `engine_id`. */
export function engineOperation<Shape extends z.ZodRawShape>(
  definition: Description<Shape> & {
    readonly blocking?: boolean;
    run(request: Fields<Shape>, hosted: Hosted, call: CallEnvironment): Value | Promise<Value>;
  },
): Operation {
  const { summary, result, blocking = false } = definition;
  const request = z.object({ engine_id: u64, ...definition.request });
  const run = (fields: Fields<Shape> & { engine_id: EngineId }, call: CallEnvironment) => {
    const id = fields.engine_id;
    call.enter(id);
    return call.engines.use(id, blocking, (hosted) => definition.run(fields, hosted, call));
  };
  return { summary, request, result, run };
}
