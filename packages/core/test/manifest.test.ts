import { describe, expect, test } from "vitest";
import { inspectManifest, readManifest } from "../src/index.js";
import { folder } from "./helpers.js";

const BASE = `name: Demo
version: " 1.0.0-rc.1+b5 "
entries:
  - name: run
    lua_entry: runtime\\run.lua
    lua_module: m
`;
const skill = (yaml, files = {}) => folder({ "skill.yaml": yaml, "runtime/run.lua": "", ...files });
const problems = (yaml, files) =>
  inspectManifest(skill(yaml, files)).problems.map(({ line, message }) => `${line}: ${message}`);

test("a minimal manifest gets the defaults, and unknown keys are ignored", () => {
  const database = { enable: false, logLevel: "info", slowLogEnabled: false };
  expect(
    readManifest(skill(`${BASE}    parameters:\n    extra: 1\nhelp:\nsqlite:\nother: [1]\n`)),
  ).toEqual({
    name: "Demo",
    version: "1.0.0-rc.1+b5",
    debug: false,
    entries: [
      {
        name: "run",
        description: "",
        luaEntry: "runtime/run.lua",
        luaModule: "m",
        parameters: [],
        inputSchema: { type: "object", properties: {} },
        help: "",
      },
    ],
    help: { main: { name: "", description: "", file: "" }, topics: [] },
    sqlite: { ...database, slowLogThresholdMs: 500 },
    lancedb: { ...database, slowLogThresholdMs: 800 },
    permissions: null,
  });
});

test.each(["permissions:", "permissions: {}", "permissions: ~"])(
  "'%s' confines the skill",
  (line) => {
    expect(readManifest(skill(BASE + line)).permissions).toMatchObject({
      read: [],
      run: [],
      native: false,
    });
  },
);

test.each([
  [
    BASE.replace(/version.*/, "version: 1.0"),
    "2: version must be a string, not 1; put the value in quotes",
  ],
  [BASE.replace(/version.*/, "version: v1.0.0"), "2: version must be a version such as 1.0.0"],
  [BASE.replace("name: Demo", "title: Demo"), "1: name is required"],
  [`${BASE}debug: yes`, '7: debug must be true or false, not "yes"'],
  [`${BASE}skill_id: x`, "7: skill_id must be removed"],
  [`${BASE}name: again`, "7: invalid YAML"],
  [BASE.replace("name: run", "name: Run"), "4: entries[0].name must use lower-case"],
  [
    BASE.replace("runtime\\", "runtime/../"),
    "5: entries[0].lua_entry must be a path that starts with runtime/",
  ],
  [
    BASE.replace("run.lua", "gone.lua"),
    "5: entries[0].lua_entry names runtime/gone.lua, which does not exist",
  ],
  [BASE + BASE.slice(BASE.indexOf("  - name")), "7: entries[1].name repeats 'run'"],
  [`${BASE}help: { topics: [{ name: t }] }`, "7: help.topics[0].file is required"],
  [`${BASE}permissions: { net: ["https://a.example"] }`, "7: permissions.net[0] must be a host"],
  [`${BASE}permissions: { read: docs }`, "7: permissions.read must be a list"],
  ["name: a\nversion: 1.0.0", "entries must have at least one entry"],
  ["- a", "1: the manifest must be a mapping, not a list"],
])("a fault is reported with its line: %#", (yaml, expected) => {
  expect(problems(yaml)).toEqual([expect.stringContaining(expected)]);
});

test("every problem is reported at once, and a skill that is off stays off", () => {
  const yaml = `${BASE.replace("run.lua", "gone.lua")}debug: 1\nenable: false`;
  expect(problems(yaml)).toHaveLength(2);
  expect(inspectManifest(skill(yaml)).enabled).toBe(false);
});

describe("input schemas", () => {
  const withFile = (text) => [
    `${BASE}    input_schema_file: schemas/in.json`,
    { "schemas/in.json": text },
  ];

  test("are built from parameters", () => {
    const yaml = `${BASE}    parameters:
      - { name: z, type: string, description: Last, required: true }
      - { name: a, type: array, description: " " }`;
    expect(readManifest(skill(yaml)).entries[0].inputSchema).toEqual({
      type: "object",
      properties: { z: { type: "string", description: "Last" }, a: { type: "array" } },
      required: ["z"],
    });
  });

  test("give parameters, from a file with a BOM and CRLF too", () => {
    const properties = {
      f: {},
      e: { anyOf: [{}] },
      d: { items: {} },
      c: { properties: {} },
      b: { type: ["string", "null"] },
      a: { type: "integer", description: "A" },
    };
    const text = `\uFEFF${JSON.stringify({ type: "object", properties, required: ["a"] }, null, 1).replaceAll("\n", "\r\n")}`;
    const { parameters } = readManifest(skill(...withFile(text))).entries[0];
    expect(parameters.map(({ paramType }) => paramType)).toEqual([
      "integer",
      "string | null",
      "object",
      "array",
      "union",
      "schema",
    ]);
    expect(parameters[0]).toEqual({
      name: "a",
      paramType: "integer",
      description: "A",
      required: true,
    });
  });

  test.each([
    ['{"type":"array"}', 'type must be "object"'],
    ['{"type":"object","properties":{"a":true}}', "properties.a must be a schema object"],
    ['{"type":"object","required":[" "]}', "required must be a list of property names"],
    ['{"type":"object","oneOf":[]}', "oneOf must list at least one schema"],
    ['{"type":"object",\n}', "2: invalid JSON"],
    [
      `{"type":"object","not":${'{"not":'.repeat(200)}{}${"}".repeat(201)}`,
      "nests deeper than 128",
    ],
  ])("with a wrong shape are refused: %#", (text, expected) => {
    expect(problems(...withFile(text))).toEqual([expect.stringContaining(expected)]);
  });

  test.each(["properties: { a: *self, b: *self }", "examples: [*self]"])(
    "that hold themselves are refused: %s",
    (line) => {
      const found = problems(`${BASE}    input_schema: &self\n      type: object\n      ${line}`);
      expect(found).toEqual([expect.stringContaining("contains itself")]);
    },
  );
});
