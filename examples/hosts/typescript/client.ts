import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

type Callback = (request: never) => unknown;

/** A client of `luaskills rpc`. It needs only a child process and JSON, so it ports to any language. */
export function connect(command: string, args: string[], callbacks: Record<string, Callback>) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  let lastId = 0;

  createInterface({ input: child.stdout }).on("line", async (line) => {
    const { id, ok, result, error, callback, callback_id, request } = JSON.parse(line);
    if (callback) {
      try {
        send({ callback_id, result: await callbacks[callback]?.(request as never) });
      } catch (failure) {
        send({ callback_id, error: (failure as Error).message });
      }
      return;
    }
    if (ok) waiting.get(id)?.resolve(result as never);
    else waiting.get(id)?.reject(new Error(error));
    waiting.delete(id);
  });
  const closed = once(child, "close").then(() => {
    for (const { reject } of waiting.values()) reject(new Error("luaskills rpc has stopped"));
  });

  function call<Result = Record<string, unknown>>(method: string, params: object): Promise<Result> {
    const id = ++lastId;
    send({ id, method, params });
    return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  }

  for (const name of Object.keys(callbacks)) void call("set_callback", { name });
  return {
    call,
    async close() {
      child.stdin.end();
      await closed;
    },
  };
}
