import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import type { Document, Node } from "yaml";
import { type ErrorCode, errnoOf, LuaSkillsError, messageOf } from "./errors.js";
import { parsers } from "./parsers/load.js";

/** One thing wrong with a file that a person wrote. */
export interface Problem {
  readonly file: string;
  readonly line?: number;
  readonly message: string;
  readonly code: ErrorCode;
}

export interface DocumentLimits {
  readonly manifestBytes: number;
  /** How many times aliases may repeat parts of one YAML file. */
  readonly yamlAliases: number;
}

export const DOCUMENT_LIMITS: DocumentLimits = { manifestBytes: 1024 * 1024, yamlAliases: 1000 };

export type DocumentPath = readonly PropertyKey[];

export interface YamlDocument {
  readonly value: unknown;
  /** The line of the value at `path`, or of its nearest parent that exists. */
  lineOf(path: DocumentPath): number;
}

export function formatProblem({ file, line, message }: Problem): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

export function problemError(problem: Problem): LuaSkillsError {
  const { file, line = null, message } = problem;
  const details = { file, line, cause: message };
  return new LuaSkillsError(problem.code, formatProblem(problem), { details });
}

/** The reverse of `problemError`. */
export function toProblem(error: unknown, file: string): Problem {
  if (!(error instanceof LuaSkillsError)) {
    return { file, code: "invalid_manifest", message: messageOf(error) };
  }
  const { line, cause = error.message } = error.details;
  return {
    file,
    code: error.code,
    message: String(cause),
    ...(typeof line === "number" && { line }),
  };
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** Reads a UTF-8 file of bounded size, without its BOM. Errors name the file and the cause. */
export function readTextFile(file: string, maxBytes = DOCUMENT_LIMITS.manifestBytes): string {
  const fail = (message: string, code: ErrorCode = "invalid_manifest") =>
    problemError({ file, code, message });
  let descriptor: number | undefined;
  try {
    // Opening a FIFO would otherwise wait for a writer.
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw fail("not a regular file");
    if (stats.size > maxBytes) {
      throw fail(`${stats.size} bytes is over the limit of ${maxBytes}`, "manifest_limit");
    }
    return UTF8.decode(readFileSync(descriptor));
  } catch (error) {
    if (error instanceof LuaSkillsError) throw error;
    if (errnoOf(error) === "ENOENT") throw fail("the file does not exist");
    if (errnoOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA") {
      throw fail("the file is not UTF-8; save it as UTF-8");
    }
    throw fail(messageOf(error));
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readYamlFile(file: string, limits: DocumentLimits = DOCUMENT_LIMITS): YamlDocument {
  return parseYaml(readTextFile(file, limits.manifestBytes), file, limits);
}

export function parseYaml(
  text: string,
  file: string,
  limits: DocumentLimits = DOCUMENT_LIMITS,
): YamlDocument {
  const { LineCounter, parseDocument } = parsers();
  const lineCounter = new LineCounter();
  // YAML counts a lone CR as a line break, and the library does not.
  const source = text.replace(/\r(?!\n)/g, "\n");
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    logLevel: "error",
    // Its own check takes quadratic time.
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error) {
    const { line } = lineCounter.linePos(error.pos[0]);
    const message = `invalid YAML: ${error.message}`;
    throw problemError({ file, line, code: "invalid_manifest", message });
  }
  const fault = findFault(document);
  if (fault) {
    const { line } = lineCounter.linePos(fault.node.range?.[0] ?? 0);
    throw problemError({ file, line, code: fault.code, message: fault.message });
  }
  try {
    return {
      value: document.toJS({ maxAliasCount: limits.yamlAliases }),
      lineOf: (path) => lineCounter.linePos(offsetOf(document, path)).line,
    };
  } catch (cause) {
    if (!messageOf(cause).includes("alias count")) throw problemError(toProblem(cause, file));
    const message = `aliases repeat parts of the file more than ${limits.yamlAliases} times`;
    throw problemError({ file, code: "alias_limit", message });
  }
}

/** Finds a repeated key, or an alias inside the value that it stands for. */
function findFault(document: Document) {
  const { isNode, isScalar, visit } = parsers();
  let fault: { node: Node; code: ErrorCode; message: string } | undefined;
  visit(document, {
    Alias(_, node, ancestors) {
      if (!ancestors.some((parent) => isNode(parent) && parent.anchor === node.source)) return;
      fault ??= { node, code: "alias_limit", message: `the value &${node.source} contains itself` };
    },
    Map(_, { items }) {
      const keys = new Set<unknown>();
      for (const { key: node } of items) {
        if (!isScalar(node) || keys.size < keys.add(node.value).size) continue;
        fault ??= {
          node,
          code: "invalid_manifest",
          message: `invalid YAML: the key '${node.value}' is repeated`,
        };
      }
    },
  });
  return fault;
}

function offsetOf(document: Document, path: DocumentPath): number {
  const { isMap, isNode, isScalar, isSeq } = parsers();
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && key.value === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marker = pair?.key ?? node;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

/** Writes a path the way an author would: `entries[0].name`. */
export function formatPath(path: DocumentPath): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  return steps.join("").replace(/^\./, "");
}
