import { createHash, timingSafeEqual } from "node:crypto";
import { ServerInterceptingCall, type ServerInterceptor, status } from "@grpc/grpc-js";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Judges a request by its headers, so a stranger's message is never read. */
export function requireToken(token: string): ServerInterceptor {
  const expected = digest(`Bearer ${token}`);
  return (_, call) =>
    new ServerInterceptingCall(call, {
      start: (next) =>
        next({
          onReceiveMetadata(metadata, proceed) {
            const given = digest(String(metadata.get("authorization")[0]));
            if (timingSafeEqual(given, expected)) return proceed(metadata);
            call.sendStatus({
              code: status.UNAUTHENTICATED,
              details: "the token is missing or wrong",
            });
          },
        }),
    });
}
