import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { copyCleanupServices } from "../src/services/copy-cleanup.js";
import { eventually, failure, folder, startEval } from "./helpers.js";

const inFolder = (files, options = {}) => startEval({}, options, files);

describe("vulcan.fs", () => {
  test("reads, writes and describes files", async () => {
    const { dir, run } = await inFolder({ "d/bom.txt": "\uFEFFa\r\n" });
    symlinkSync("bom.txt", join(dir, "d/link"));
    expect(
      await run(`local fs = vulcan.fs
        fs.write("d/new.txt", "é") fs.write_bytes("d/raw", "/wA=") fs.write_bytes("d/empty", "")
        local names = fs.list("d") table.sort(names)
        return { names, fs.read("d/bom.txt"), fs.read_bytes("d/raw"), fs.stat("d/new.txt").size, fs.stat("d/link").kind,
          fs.stat("d/none") == nil, fs.exists("d/link"), fs.is_dir("d/raw"), fs.exists("d/raw/under") }`),
    ).toEqual([
      ["bom.txt", "empty", "link", "new.txt", "raw"],
      "\uFEFFa\r\n",
      "/wA=",
      2,
      "symlink",
      true,
      true,
      false,
      false,
    ]);
  });

  test("makes, moves and removes them", async () => {
    const { dir, run } = await inFolder({ "keep/file": "x" });
    symlinkSync("keep", join(dir, "link"));
    expect(
      await run(`local fs, deep = vulcan.fs, { recursive = true }
        return { fs.mkdir("a/b", deep), fs.mkdir("a"), fs.rename("a", "c"), (pcall(fs.remove, "c")), fs.remove("c", deep), fs.remove("c"), fs.remove("link", deep) }`),
    ).toEqual([true, false, true, false, true, false, true]);
    expect(readdirSync(join(dir, "keep"))).toEqual(["file"]);
  });

  test("copies without ever losing the source or the destination", async () => {
    const { dir, run } = await inFolder({
      "t/src/a/f": "new",
      "t/dst/old": "old",
      "t/linked/f": "",
    });
    symlinkSync("f", join(dir, "t/linked/link"));
    const copy = (from, to) =>
      run(`return vulcan.fs.copy("t/${from}", "t/${to}", { overwrite = true })`);
    expect(await run(`return vulcan.fs.copy("t/src", "t/dst")`)).toBe(false);
    for (const [from, to] of [
      ["src/a/f", "src/a/f"],
      ["src/a/f", "src"],
      ["src", "src/a/in"],
      ["linked", "dst"],
      ["none", "dst"],
    ]) {
      expect((await failure(copy(from, to))).message).toContain("fs.copy: ");
    }
    expect(readdirSync(join(dir, "t/dst"))).toEqual(["old"]);
    expect(await copy("src", "dst")).toBe(true);
    expect(readdirSync(join(dir, "t/dst"), { recursive: true })).toEqual(["a", "a/f"]);
    expect(readdirSync(join(dir, "t"))).toEqual(["dst", "linked", "src"]);
  });

  test("a copy that is cut short leaves nothing behind, and keeps the destination", async () => {
    const sources = Array.from({ length: 500 }, (_, i) => [`t/src/${i}`, "new"]);
    const { dir, run } = await inFolder({ ...Object.fromEntries(sources), "t/dst/0": "old" });
    const stop = new AbortController();
    const watcher = watch(join(dir, "t"), () => stop.abort());
    onTestFinished(() => watcher.close());
    const code = `while true do vulcan.fs.copy("t/src", "t/dst", { overwrite = true }) end`;

    expect(await failure(run(code, { signal: stop.signal }))).toMatchObject({ code: "aborted" });
    await eventually(() => readdirSync(join(dir, "t"))).toEqual(["dst", "src"]);
    expect([1, 500]).toContain(readdirSync(join(dir, "t/dst")).length);
  });

  // No signal can be aimed at this moment, so the test lays out what such a kill leaves.
  test("a copy that is killed between its two renames gives the destination back", async () => {
    const dir = folder({ "staged/f": "new", "replaced/f": "old" });
    const paths = {
      destination: join(dir, "dst"),
      staged: join(dir, "staged"),
      replaced: join(dir, "replaced"),
    };
    const stoppedRun = { defer: (cleanup) => cleanup(true) };
    copyCleanupServices({})["fs.copying"](paths, stoppedRun, { exited: Promise.resolve() });

    await eventually(() => readdirSync(dir)).toEqual(["dst"]);
    expect(readFileSync(join(dir, "dst/f"), "utf8")).toBe("old");
  });

  test("says what was wrong", async () => {
    const { dir, run } = await inFolder({ binary: Buffer.from([0xff]) });
    for (const [code, message] of [
      ["fs.read('none')", "fs.read: No such file or directory (os error 2)"],
      ["fs.read('binary')", "fs.read: stream did not contain valid UTF-8"],
      ["fs.read(5)", "fs.read: path must be a string, got integer"],
      ["fs.read(' ')", "fs.read: path must not be empty"],
      ["fs.read('a\\0')", "fs.read: path must not contain NUL bytes"],
      ["fs.read('\\255')", "fs.read: path must be a valid UTF-8 string"],
      ["fs.write(tostring({}), '')", "coerced Lua object"],
      ["fs.write('no/parent', '')", "(os error 2)"],
      ["fs.write_bytes('bad', '!')", "invalid base64"],
      ["fs.mkdir('binary')", "File exists (os error 17)"],
      ["fs.mkdir('x', 5)", "options must be a table, got integer"],
    ]) {
      expect((await failure(run(`vulcan.${code}`))).message).toContain(message);
    }
    expect(existsSync(join(dir, "bad"))).toBe(false);
  });

  test("neither hangs on a FIFO nor fills memory from a device", async () => {
    const { dir, run } = await inFolder({}, { limits: { memoryBytes: 8 << 20 } });
    execFileSync("mkfifo", [join(dir, "fifo")]);
    expect(await run("return vulcan.fs.read('fifo')")).toBe("");
    expect(await failure(run("vulcan.fs.read('/dev/zero')"))).toMatchObject({
      code: "memory_limit",
    });
    expect(await failure(run("vulcan.io.open('/dev/zero'):read()"))).toMatchObject({
      code: "memory_limit",
    });
  });
});

test("vulcan.path works on text alone", async () => {
  const { run } = await startEval();
  const cases = {
    "join('a', 'b/', '..', 'c/')": "a/b/../c/",
    "join('a', '/b', 'c')": "/b/c",
    "dirname('a')": ".",
    "dirname('/')": "/",
    "dirname('/a//b/')": "/a",
    "dirname('/a')": "/",
    "basename('a/b/')": "b",
    "basename('/')": "",
    "basename('.')": "",
    "basename('a/..')": "",
    "stem('a.tar.gz')": "a.tar",
    "extname('a.tar.gz')": ".gz",
    "stem('.env')": ".env",
    "extname('.env')": "",
    "stem('a.')": "a",
    "extname('a.')": ".",
    "normalize('../a/../..')": "../..",
    "normalize('/../a//./b/')": "/a/b",
    "normalize('a/..')": ".",
    "is_abs('/a')": true,
    "is_abs('a')": false,
  };
  const results = await run(
    `return { ${Object.keys(cases).map((code) => `vulcan.path.${code}`)} }`,
  );
  expect(
    Object.fromEntries(Object.keys(cases).map((code, index) => [code, results[index]])),
  ).toEqual(cases);
});

describe("vulcan.io", () => {
  test("converts between encodings", async () => {
    const { dir, run } = await startEval();
    expect(
      await run(`local io = vulcan.io
        io.write_text("g", "中", "GBK") io.append_text("g", "文", { encoding = " cp936 " }) io.write_text("l", "é中", "latin1")
        return { io.read_text("g", "gb18030"), io.read_text("g", "base64"), io.read_text("l", "latin1"), io.read_text("l"),
          (pcall(io.write_text, "g", "😀", "gbk")), (pcall(io.read_text, "g", "klingon")) }`),
    ).toEqual(["中文", "1tDOxA==", "é?", "\uFFFD?", false, false]);
    expect(readFileSync(join(dir, "g")).toString("hex")).toBe("d6d0cec4");
  });

  test("handles read, seek and write", async () => {
    const { run } = await inFolder({ f: `one\r\n\n${"x".repeat(70_000)}\nlast` });
    expect(
      await run(`local f, lengths = vulcan.io.open("f", "r+"), {}
        for line in vulcan.io.lines("f") do lengths[#lengths + 1] = #line end
        local a, b, c = f:read(2, "*l", 0)
        f:seek("set", 1) f:write("N", 5, true)
        return { lengths, a, b, c, f:seek("end", 99), f:read() == nil, f:read("a"), f:seek("set"), f:read(7),
          (pcall(f.read, f, "*n")), f:close(), f:close(), (pcall(f.read, f)) }`),
    ).toEqual([
      [3, 0, 70_000, 4],
      "on",
      "e",
      "",
      70_011,
      true,
      "",
      0,
      "oN5true",
      false,
      true,
      true,
      false,
    ]);
  });

  test("has pipes and temporary files", async () => {
    const { run } = await startEval();
    expect(
      await run(`local t, p = vulcan.io.tmpfile(), vulcan.io.popen("echo hi; exit 1")
        t:write("tmp") t:seek("set")
        return { t:read("*a"), p:read(), p:close(), select(2, pcall(vulcan.io.popen, "sleep 60", { timeout_ms = 20 })) }`),
    ).toEqual(["tmp", "hi", false, "vulcan.io.popen: timed out after 20 ms"]);
  });
});

test("bytes pass through files and processes unchanged, and an unclosed file loses nothing", async () => {
  const { dir, run } = await startEval();
  expect(
    await run(String.raw`local bytes = "a\0b\255\254"
      io.open("plain", "wb"):write(bytes)
      vulcan.io.open("managed", "wb"):write(bytes)
      kept = io.open("kept", "wb") kept:write(bytes)
      return { io.popen("cat managed"):read("*a") == bytes, vulcan.io.popen("cat managed", "rb"):read("*a") == bytes }`),
  ).toEqual([true, true]);
  for (const name of ["plain", "managed", "kept"])
    expect(readFileSync(join(dir, name)).toString("hex")).toBe("610062fffe");
});

test("require searches the host's Lua packages", async () => {
  const { run } = await inFolder(
    { "rocks/share/lua/rock/init.lua": "return 'rock'" },
    { luaPackagesDir: "rocks" },
  );
  expect(await run("return (require('rock'))")).toBe("rock");
});
