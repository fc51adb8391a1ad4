import { readSync, writeSync } from "node:fs";
import { encodeFrame, type Frame, FrameReader } from "../native/frames.js";

/** Ends this process and whatever the plugin started, even if threads are stuck in native code. */
export function die(): never {
  process.kill(-process.pid, "SIGKILL");
  throw new Error("SIGKILL did not end the process");
}

/** A blocking channel to the host. Losing the host ends the process. */
export class Channel {
  readonly #fd: number;
  readonly #reader = new FrameReader();
  readonly #buffer = Buffer.allocUnsafe(256 * 1024);

  constructor(fd: number) {
    this.#fd = fd;
  }

  read(): Frame {
    for (;;) {
      const size = transfer(() => readSync(this.#fd, this.#buffer, 0, this.#buffer.length, null));
      const frame = this.#reader.push(this.#buffer.subarray(0, size));
      if (frame) return frame;
    }
  }

  write(frame: Frame): void {
    const bytes = encodeFrame(frame);
    for (let sent = 0; sent < bytes.length; ) {
      sent += transfer(() => writeSync(this.#fd, bytes, sent));
    }
  }
}

function transfer(move: () => number): number {
  for (;;) {
    try {
      return move() || die();
    } catch (error) {
      // A plugin's signals may land on any thread.
      if ((error as NodeJS.ErrnoException).code !== "EINTR") die();
    }
  }
}
