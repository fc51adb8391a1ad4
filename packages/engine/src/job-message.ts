import type { Job, JobMessage } from "./protocol.js";

// An ordinary call travels as text: its number, skill, entry, tool, context and arguments, a line
// each. Neither a name nor compact JSON has a line break.

export function packJob(number: number, job: Job, forgetBelow: number): JobMessage | string {
  if (job.kind !== "call" || typeof job.skill !== "number" || job.limits || forgetBelow)
    return { type: "job", number, job, forgetBelow };
  return `${number}\n${job.skill}\n${job.entry}\n${job.tool}\n${job.context ?? ""}\n${job.args}`;
}

export function unpackJob(text: string): JobMessage {
  let end = -1;
  const line = () => {
    const start = end + 1;
    end = text.indexOf("\n", start);
    return text.slice(start, end);
  };
  const number = Number(line());
  const job: Job = {
    kind: "call",
    skill: Number(line()),
    entry: Number(line()),
    tool: line(),
    context: line() || undefined,
    args: text.slice(end + 1),
  };
  return { type: "job", number, job, forgetBelow: 0 };
}
