import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sandbox, skill } from "./helpers.js";

describe("init", () => {
  test("refuses a bad id, and never overwrites", async () => {
    const box = sandbox({ "mine/help/main.md": "my notes" });
    expect((await box.run(["init", "My_Skill"])).status).toBe(2);
    expect((await box.run(["init", "mine"])).stderr).toContain("main.md exists");
    expect(readdirSync(box.cwd, { recursive: true })).toHaveLength(3);
  });

  test("annotates exactly the members that the engine gives Lua", async () => {
    const walk = `local found = {}
      local function visit(path, value)
        found[path] = type(value)
        local opaque = path:find("^vulcan%.context%.")
        for key, child in pairs(type(value) == "table" and not opaque and value or {}) do
          visit(path .. "." .. key, child)
        end
      end
      visit("vulcan", vulcan)
      return vulcan.json.encode(found)`;
    const databases = { sqlite: { enable: true }, lancedb: { enable: true } };
    const box = sandbox(skill("skills/probe", { walk }, databases));
    await box.run(["init", "fresh"]);
    const real = JSON.parse((await box.run(["--skills", "skills", "call", "probe-walk"])).stdout);

    const text = readFileSync(join(box.cwd, "fresh/.luals/vulcan.lua"), "utf8");
    const names = (pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
    const functions = names(/^function ([\w.]+)\(/gm);
    const fields = [...text.matchAll(/((?:^---@field .*\n)*)([\w.]+) = \{\}/gm)].flatMap(
      ([, block, table]) => [
        table,
        ...[...block.matchAll(/@field (\w+)/g)].map((m) => `${table}.${m[1]}`),
      ],
    );
    const paths = Object.keys(real);
    expect(functions.sort()).toEqual(paths.filter((path) => real[path] === "function").sort());
    const nilOutsideExec = "vulcan.runtime.internal.luaexec_caller_tool_name";
    expect(fields.sort()).toEqual(
      [...paths.filter((path) => real[path] !== "function"), nilOutsideExec].sort(),
    );
  });
});

describe("validate", () => {
  test("reports every problem at once, each with a line and a fix", async () => {
    const box = sandbox({
      "bad/skill.yaml": `name: Bad
version: 1.0
permisions: {}
help:
  main: { file: help/main.md }
  topics:
    - { name: usage, file: help/gone.md }
entries:
  - name: ${"long".repeat(16)}
    description: One.
    lua_entry: runtime/one.lua
    lua_module: one
    help: usgae
    parameters:
      - { name: "a list", type: array, description: "" }
      - { name: when, type: date, description: "" }
  - name: two
    lua_entry: runtime/two.lua
    lua_module: two
    input_schema_file: schemas/two.json
  - name: three
    description: Three.
    lua_entry: runtime/one.lua
    lua_module: three
    input_schema:
      type: object
      anyOf: [{ $ref: "#/$defs/absent" }]
`,
      "bad/runtime/one.lua": 'io.open("ran", "w")\nreturn function()\n  return 1 +\nend\n',
      "bad/runtime/lib/helper.lua": "\nlocal = 1",
      "bad/schemas/two.json": '{\n  "type": "object",\n  "required": "x"\n}',
      "bad/help/main.md": "# Bad\n\n`[code](a.md)` [ok](../skill.yaml#top)\n\n[gone](other.md)\n",
      "bad/dependencies.yaml": "tool_dependencies: 3\n",
      "bad/tests/a.yaml": "cases:\n  - name: x\n    entry: two\n    expect:\n      contians: y\n",
    });
    const { status, stdout } = await box.run(["validate", "bad", "--json"]);
    const findings = JSON.parse(stdout);
    expect(
      findings.map((f) => `${f.file}:${f.line} ${f.severity} ${f.message} -> ${f.fix}`),
    ).toEqual(
      [
        /dependencies.yaml:1 error tool_dependencies/,
        /main.md:5 error the link to other.md is broken/,
        /helper.lua:2 error Lua syntax/,
        /one.lua:4 error Lua syntax/,
        /two.json:3 error required must be a list/,
        /skill.yaml:1 warning no permissions/,
        /skill.yaml:2 error version must be a string/,
        /skill.yaml:3 warning permisions .* rename it to 'permissions'/,
        /skill.yaml:7 error .*help\/gone.md does not exist/,
        /skill.yaml:9 warning .*over 64 characters/,
        /skill.yaml:13 error .*'usgae' -> change it to 'usage'/,
        /skill.yaml:15 warning .*'a list'/,
        /skill.yaml:15 warning an array has no 'items'/,
        /skill.yaml:16 warning 'date' is not a JSON Schema type/,
        /skill.yaml:17 warning .*no description/,
        /skill.yaml:18 error .*two.lua, which does not exist -> create the file/,
        /skill.yaml:25 error .*#\/\$defs\/absent/,
        /skill.yaml:27 warning 'anyOf' is at the top/,
        /a.yaml:5 error .*must not have 'contians': its keys are content, contains/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect([status, existsSync(join(box.cwd, "ran"))]).toEqual([1, false]);
  });

  test("reads files with a BOM and CRLF as clean ones, and names a wrong encoding", async () => {
    const box = sandbox();
    await box.run(["init", "hello"]);
    const read = (file) => readFileSync(join(box.cwd, "hello", file), "utf8");
    box.write({ "hello/dependencies.yaml": "tool_dependencies: []\n" });
    const files = ["skill.yaml", "dependencies.yaml", "schemas/greet.json", "runtime/greet.lua"];
    for (const file of files) {
      box.write({ [`hello/${file}`]: `\ufeff\n${read(file)}\n\n`.replaceAll("\n", "\r\n") });
    }
    expect((await box.run(["validate", "hello"])).stdout).toBe("Checked 1 skill: no problems.\n");
    box.write({ "hello/schemas/greet.json": Buffer.from(read("schemas/greet.json"), "utf16le") });
    expect((await box.run(["validate", "hello"])).stdout).toContain(
      "greet.json: error: the file is not UTF-8",
    );
  });
});

describe("test", () => {
  const add = `vulcan.sqlite.execute_script({ sql = "CREATE TABLE IF NOT EXISTS t (x); INSERT INTO t VALUES (1)" })
    local seen = vulcan.config.get("seen")
    vulcan.config.set("seen", "yes")
    return vulcan.json.encode({ n = #vulcan.sqlite.query_json({ sql = "SELECT x FROM t" }).rows, seen = seen })`;
  const box = sandbox({
    ...skill(
      "skills/counter",
      {
        add,
        lines: 'print("a clue")\nreturn "a\\nb\\nc"',
        relay: 'return vulcan.call("peer-go", {})',
      },
      { sqlite: { enable: true } },
    ),
    ...skill("skills/peer", { go: 'return "peer"' }),
    "skills/counter/tests/a.yaml": `uses: [peer]
cases:
  - name: good steps share state
    steps:
      - { entry: add, expect: { json: { n: 1 } } }
      - { entry: add, expect: { json: { seen: "yes", n: 2 } } }
  - name: good cases do not
    steps:
      - { entry: add, expect: { json: { n: 1 } } }
      - { entry: relay, expect: { matches: ^pe+r$ } }
  - name: bad content
    entry: lines
    expect: { content: "a\\nB\\nc", contains: z, excludes: a, overflow: page, error: nope }
`,
  });

  test("gives each case its own databases and settings, and leaves nothing behind", async () => {
    const { status, stdout } = await box.run(["test", "skills/counter", "--filter", "good"]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("2 passed, 0 failed")]);
    expect([readdirSync(box.cwd), existsSync(box.home)]).toEqual([["skills"], false]);
  });

  test("explains a failure", async () => {
    const { status, stdout } = await box.run([
      "--skills",
      "skills",
      "test",
      "counter",
      "--filter",
      "bad",
    ]);
    expect(status).toBe(1);
    const report = stdout.replace(/^ {5}/gm, "");
    expect(report).toContain("FAIL counter: bad content\nat skills/counter/tests/a.yaml:11\n");
    expect(report).toContain(
      'an error with "nope"\nexpected to find "z"\nexpected not to find "a"',
    );
    expect(report).toContain(" a\n-B\n+b\n c\nexpected the overflow mode page");
    expect(report).toContain("a clue");
  });

  test("goes on after a skill that does not load", async () => {
    const cases = "cases: [{ name: runs, entry: go }]";
    const own = sandbox({
      ...skill("a", { go: "not lua" }),
      ...skill("b", { go: 'return ""' }),
      "a/tests/go.yaml": cases,
      "b/tests/go.yaml": cases,
    });
    const { status, stdout } = await own.run(["test"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^FAIL a: runs\n.*go\.lua:2.*\nok +b: runs\n\n1 passed, 1 failed\n$/s);
  });

  test("fails when there is nothing to run", async () => {
    const { status, stderr } = await box.run(["test", "skills/peer"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("No test cases")]);
  });
});
