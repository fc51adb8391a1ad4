import fc from "fast-check";
import { expect, test } from "vitest";
import { Declarations } from "../src/ffi/parser.js";

const RUNS = { seed: 20_261_225, numRuns: 2000 };
const define = (source) => {
  const declarations = new Declarations();
  declarations.define(source);
  return declarations;
};

const SPELLINGS = {
  "unsigned char": "uint8_t",
  "short int unsigned": "uint16_t",
  "const signed": "int32_t",
  "long int long": "int64_t",
  "unsigned long long": "uint64_t",
  "enum colour": "int32_t",
  _Bool: "bool",
  double: "double",
  alias: "float",
};

test("a generated prototype parses to what it was made from", () => {
  const type = fc.record({
    spelling: fc.constantFrom(...Object.keys(SPELLINGS)),
    depth: fc.nat(3),
  });
  const gap = fc.constantFrom(" ", "\r\n", "\t", " /* ; */ ", " // )\n");
  const text = ({ spelling, depth }) => `${spelling} ${"*".repeat(depth)}`;
  const parsed = ({ spelling, depth }) => ({ base: SPELLINGS[spelling], depth });
  const property = fc.property(
    type,
    fc.array(type),
    gap,
    fc.boolean(),
    (result, list, space, named) => {
      const parameters = list.map((item, i) => text(item) + (named ? `p${i}` : ""));
      const source = `\uFEFFtypedef float alias; ${text(result)}f(${parameters.join(", ") || "void"});`;
      expect(define(source.replaceAll(" ", space)).get("f")).toEqual({
        kind: "function",
        signature: { result: parsed(result), parameters: list.map(parsed), variadic: false },
      });
    },
  );
  fc.assert(property, RUNS);
});

test("any text is declared or refused with a coded error", () => {
  const words = `int long unsigned void struct enum typedef const f x constructor __proto__
    * ( ) [ ] { } , ; = - ... ? # 0 08 0x1F /* */ //`.split(/\s+/);
  const soup = fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((list) => list.join(" "));
  const begun = fc.tuple(fc.constantFrom("", "int f(", "enum {", "typedef ", "int["), soup);
  const source = fc.oneof(
    begun.map((parts) => parts.join("")),
    fc.string({ unit: "binary" }),
  );
  const property = fc.property(source, fc.constantFrom("define", "type"), (text, method) => {
    try {
      new Declarations()[method](text);
    } catch (error) {
      expect(["invalid_argument", "unavailable"]).toContain(error.code);
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 10_000 });
});

test.each([
  [
    "int a(void);\nunion u { int x; };",
    "unions with members are not supported, in 'union u { int x' at line 2",
  ],
  ["void sort(int (*compare)(int));", "function pointers are not supported"],
  ["typedef void (*handler)(int);", "function pointers are not supported"],
  ["void move(struct point p);", "values of type 'struct point' are not supported"],
  ["extern int counter;", "variables are not supported"],
  ["#define N 1", "preprocessor lines are not supported"],
  ["enum { A = 1 << 2 };", "constant expressions are not supported"],
  ["int f(void) __attribute__((pure));", "attributes are not supported"],
  ["long double f(void);", "'long double' is not declared or not supported"],
  ["off_t f(void);", "'off_t' is not declared"],
])("%s is refused by name", (source, message) => {
  expect(() => define(source)).toThrow(message);
});

test.each([
  ["longer than 1 MiB", " ".repeat(1024 * 1024 + 1)],
  ["more than 8 '*'", `int ${"*".repeat(100_000)}f();`],
  ["more than 32 parameters", `int f(${"int,".repeat(100_000)}int);`],
  ["longer than 256", `int ${"f".repeat(257)}();`],
  ["more than 20000 names", `enum { ${Array.from({ length: 20_001 }, (_, i) => `A${i}`)} };`],
])("the limit: %s", (message, source) => {
  expect(() => define(source)).toThrow(message);
});

test("a refused text declares nothing", () => {
  const declarations = define("int kept(void);");
  expect(() => declarations.define("int lost(void); int broken(")).toThrow("expected a type");
  expect([declarations.get("kept")?.kind, declarations.get("lost")]).toEqual([
    "function",
    undefined,
  ]);
});
