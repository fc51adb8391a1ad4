import { posix } from "node:path";
import type { WorkerState } from "../state.js";
import { type Arguments, bind } from "./arguments.js";

/** Drops trailing separators and `.` segments, which name nothing. A leading one stays. */
function trimEnd(path: string): string {
  const segments = path.split("/");
  while (segments.length > 1 && [".", ""].includes(segments.at(-1) ?? "")) segments.pop();
  return segments.join("/") || "/";
}

function basename(path: string): string {
  const name = posix.basename(trimEnd(path));
  return name === "." || name === ".." ? "" : name;
}

function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot) : "";
}

function join(args: Arguments): string {
  if (args.values.count === 0) throw new Error("expected at least one path segment");
  let joined = "";
  for (let index = 0; index < args.values.count; index++) {
    const part = args.path(index, `part[${index + 1}]`);
    if (joined === "" || posix.isAbsolute(part)) joined = part;
    else joined += joined.endsWith("/") ? part : `/${part}`;
  }
  return joined;
}

export function pathNamespace(state: WorkerState) {
  const unary = (change: (path: string) => string | boolean) => (args: Arguments) =>
    change(args.path(0, "path"));
  return bind(state, "path", {
    join,
    dirname: unary((path) => trimEnd(posix.dirname(trimEnd(path)))),
    basename: unary(basename),
    extname: unary(extname),
    stem: unary((path) => basename(path).slice(0, basename(path).length - extname(path).length)),
    normalize: unary((path) => trimEnd(posix.normalize(path))),
    is_abs: unary(posix.isAbsolute),
  });
}
