import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeFrame, KIND, splitFrames } from "../src/frames.js";

test("frames come out whole wherever the stream is cut", () => {
  const bodies = fc.array(fc.tuple(fc.maxSafeNat(), fc.string({ unit: "grapheme" })));
  const property = fc.property(
    bodies,
    fc.infiniteStream(fc.integer({ min: 1, max: 90 })),
    (sent, sizes) => {
      const stream = Buffer.concat(sent.map((body, id) => encodeFrame(KIND.result, id, body)));
      const received = [];
      const feed = splitFrames((frame) => {
        received[frame.id] = [frame.number(), frame.block().toString()];
      });
      for (let at = 0, size = 0; at < stream.length; at += size) {
        size = sizes.next().value;
        feed(stream.subarray(at, at + size));
      }
      expect(received).toEqual(sent);
    },
  );
  fc.assert(property, { seed: 1 });
});
