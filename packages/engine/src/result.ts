import type { HostResult, InvocationResult } from "@luaskills-ts/core";

export function invocationResult(
  content: string,
  extra: Partial<Pick<InvocationResult, "overflowMode" | "templateHint">> & {
    hostResult?: HostResult;
  } = {},
): InvocationResult {
  const pairs = count(content, "\r\n");
  const contentLines = content === "" ? 0 : 1 + count(content, "\n") + count(content, "\r") - pairs;
  const { overflowMode = null, templateHint = null, hostResult } = extra;
  const result = {
    content,
    overflowMode,
    templateHint,
    contentBytes: Buffer.byteLength(content) - pairs,
    contentLines,
  };
  return hostResult ? { ...result, hostResult } : result;
}

function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + 1)) found++;
  return found;
}
