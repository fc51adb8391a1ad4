/** A C value between the worker and the native process. An address is a `bigint`. */
export type Scalar = null | boolean | number | bigint;

/** Types are koffi's names, and every pointer is `void *`. */
export type Operation =
  | { op: "load"; library: string }
  | {
      op: "call";
      /** Empty for the symbols of the process itself. */
      library: string;
      name: string;
      result: string;
      parameters: string[];
      /** For a variadic function, the type of each argument after `parameters`. */
      extra: string[] | null;
      values: (Scalar | Uint8Array)[];
    }
  | { op: "get"; address: bigint; type: string }
  | { op: "set"; address: bigint; type: string; value: Scalar }
  | { op: "allocate"; size: number }
  | { op: "free"; address: bigint }
  | { op: "read"; address: bigint; length: number | null }
  | { op: "write"; address: bigint; bytes: Uint8Array };

export type NativeRequest = {
  /** Names the VM that asks. */
  vm: string;
  cwd: string;
  /** The process that made each pointer in the operation. */
  owners: number[];
  operation: Operation;
};

export type NativeReply = { value: Scalar | Uint8Array; errno: number };

export type ChildRequest = { operation: Operation; maxBytes: number };
export type ChildReply = NativeReply | { code: string; message: string };

/** The child's descriptor for a pipe that the host holds open for as long as it lives. */
export const LIFELINE_FD = 4;
