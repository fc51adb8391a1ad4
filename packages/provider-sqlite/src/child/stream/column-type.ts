export type Kind = "int" | "real" | "blob" | "text";

const DECLARED: readonly (readonly [RegExp, Kind])[] = [
  [/INT|BOOL/i, "int"],
  [/REAL|FLOA|DOUB|NUMERIC|DEC/i, "real"],
  [/BLOB/i, "blob"],
  [/CHAR|CLOB|TEXT|JSON|DATE|TIME/i, "text"],
];

/** Finds the narrowest type that holds a column's declared type and every value in it. */
export class ColumnType {
  readonly name: string;
  #kind: Kind | undefined;
  #fitsDouble = true;

  constructor(name: string, declared: string | null) {
    this.name = name;
    this.#kind = DECLARED.find(([pattern]) => pattern.test(declared ?? ""))?.[1];
  }

  get kind(): Kind {
    return this.#kind === "real" && !this.#fitsDouble ? "text" : (this.#kind ?? "text");
  }

  see(value: unknown): void {
    if (value === null) return;
    if (typeof value === "bigint") this.#fitsDouble &&= BigInt(Number(value)) === value;
    const kind = kindOf(value);
    const known = this.#kind ?? kind;
    if (known === kind) this.#kind = kind;
    else this.#kind = isNumeric(known) && isNumeric(kind) ? "real" : "text";
  }
}

function kindOf(value: unknown): Kind {
  if (typeof value === "bigint") return "int";
  if (typeof value === "number") return "real";
  return typeof value === "string" ? "text" : "blob";
}

function isNumeric(kind: Kind): boolean {
  return kind === "int" || kind === "real";
}
