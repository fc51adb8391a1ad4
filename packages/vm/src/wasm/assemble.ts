/**
 * The instructions that the edits use, by their names in WebAssembly's text format without the
 * prefixes `local.` and `i32.`. Loads and stores include their alignment.
 */
const OPCODES = new Map(
  `block=0240 block_i32=027f loop=0340 if=0440 else=05 end=0b br=0c br_if=0d br_table=0e return=0f
  call=10 drop=1a select=1b get=20 set=21 tee=22 global.get=23 global.set=24 load=2802 i64.load=2903
  f64.load=2b03 load8_u=2d00 load16_u=2f00 store=3602 i64.store=3703 f64.store=3903 store8=3a00
  const=41 i64.const=42 f64.const=44 eqz=45 eq=46 ne=47 lt_u=49 le_s=4c le_u=4d ge_u=4f i64.eq=51
  i64.le_u=58 i64.ge_u=5a f64.eq=61 f64.ne=62 f64.lt=63 f64.ge=66 add=6a sub=6b and=71 or=72 xor=73
  shl=74 i64.sub=7d f64.abs=99 f64.floor=9c f64.trunc=9d f64.add=a0 f64.sub=a1 f64.mul=a2 f64.div=a3
  i64.trunc_f64_s=b0 f64.convert_i32_s=b7 f64.convert_i64_s=b9 trunc_sat_f64_s=fc02`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

/** Assembles instructions, each followed by its numbers. `;;` starts a comment. */
export function assemble(text: string): Buffer {
  let instruction = "";
  const hex = (text.replace(/;;.*/g, "").match(/\S+/g) ?? []).map((word) => {
    const opcode = OPCODES.get(word);
    if (opcode) instruction = word;
    else if (Number.isNaN(Number(word))) throw new Error(`Unknown instruction ${word}`);
    return opcode ?? immediate(instruction, Number(word)).toString("hex");
  });
  return Buffer.from(hex.join(""), "hex");
}

function immediate(instruction: string, value: number): Buffer {
  if (instruction !== "f64.const") return Buffer.from(leb128(value, instruction.endsWith("const")));
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleLE(value);
  return bytes;
}

export function leb128(value: number, signed = false): number[] {
  const fits = signed ? value >= -64 && value < 64 : value < 128;
  return fits ? [value & 127] : [(value & 127) | 128, ...leb128(value >> 7, signed)];
}
