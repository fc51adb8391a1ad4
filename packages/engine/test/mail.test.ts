import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createRing, Inbox, Outbox } from "../src/mail.js";
import { skill, start } from "./helpers.js";

const text = fc
  .tuple(fc.constantFrom("a", "é", "漢", "😀", "\0\n"), fc.oneof(fc.nat(40), fc.nat(5000)))
  .map(([unit, count]) => unit.repeat(count));
const step = fc.oneof(
  { weight: 8, arbitrary: text.map((send) => ({ send })) },
  { weight: 1, arbitrary: fc.nat().map((n) => ({ send: { n } })) },
  { weight: 2, arbitrary: fc.record({ take: fc.nat(8), deliver: fc.nat(3) }) },
);

test("messages keep their order whichever way they go, as the ring fills and wraps", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 400, size: "max" }), (steps) => {
      const ring = createRing();
      const { port1, port2 } = new MessageChannel();
      const [outbox, inbox] = [new Outbox(ring, port1), new Inbox(ring)];
      const [sent, taken] = [[], []];
      for (const { send, take, deliver } of [...steps, { take: 400, deliver: 400 }]) {
        if (send !== undefined) {
          outbox.send(send);
          sent.push(send);
        }
        for (let n = 0; n < deliver; n++) {
          const posted = receiveMessageOnPort(port2);
          if (posted) inbox.arrive(posted.message);
        }
        for (let n = 0; n < take; n++) taken.push(...[inbox.next() ?? []].flat());
        expect(inbox.hasMail).toBe(taken.length < sent.length);
      }
      port1.close();
      expect(taken).toEqual(sent);
    }),
    { seed: 3, numRuns: 40 },
  );
});

test("calls of all sizes, with and without a context, get their own answers", async () => {
  const { call } = await start(
    skill("a", { run: "return args.text .. (vulcan.context.request.request_id or '')" }),
  );
  const calls = fc.sample(fc.tuple(text, fc.option(fc.string({ unit: "grapheme" }))), {
    seed: 5,
    numRuns: 2000,
  });
  const answers = calls.map(([text, requestId]) =>
    call("a-run", { text }, requestId === null ? {} : { context: { request: { requestId } } }),
  );
  expect(await Promise.all(answers)).toEqual(calls.map(([text, id]) => text + (id ?? "")));
});

test("a host whose tests fake the timers still gets its answers", async () => {
  const { call } = await start(skill("a", { run: "return args.text" }));
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  for (let n = 0; n < 200; n++) expect(await call("a-run", { text: `${n}` })).toBe(`${n}`);
});
