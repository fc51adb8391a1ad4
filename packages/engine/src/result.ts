import type { HostResult, InvocationResult } from "@luaskills-ts/core";

export function invocationResult(
  content: string,
  extra: Partial<Pick<InvocationResult, "overflowMode" | "templateHint">> & {
    hostResult?: HostResult;
  } = {},
): InvocationResult {
  const plain = content.includes("\r") ? content.replace(/\r\n?/g, "\n") : content;
  let contentLines = plain === "" ? 0 : 1;
  for (let at = plain.indexOf("\n"); at !== -1; at = plain.indexOf("\n", at + 1)) contentLines++;
  const { overflowMode = null, templateHint = null, hostResult } = extra;
  const result = {
    content,
    overflowMode,
    templateHint,
    contentBytes: Buffer.byteLength(plain),
    contentLines,
  };
  return hostResult ? { ...result, hostResult } : result;
}
