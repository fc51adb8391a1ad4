import {
  Binary,
  type DataType,
  Field,
  Float64,
  Int64,
  makeBuilder,
  makeData,
  RecordBatch,
  RecordBatchStreamWriter,
  Schema,
  Struct,
  Utf8,
} from "apache-arrow";
import { realToText } from "../json-rows.js";
import type { ColumnType, Kind } from "./column-type.js";

const ENCODINGS: Record<Kind, { type: DataType; convert(value: unknown): unknown }> = {
  int: { type: new Int64(), convert: (value) => value },
  real: { type: new Float64(), convert: Number },
  blob: { type: new Binary(), convert: (value) => value },
  text: { type: new Utf8(), convert: toText },
};

const MESSAGE_PREFIX_BYTES = 8;
const END_OF_STREAM = Uint8Array.of(255, 255, 255, 255, 0, 0, 0, 0);

/** Yields one Arrow IPC stream: a part for each batch, and its end mark. No batch gives nothing. */
export function* encodeStream(
  columns: readonly ColumnType[],
  batches: Iterable<unknown[][]>,
): Generator<Uint8Array> {
  let started = false;
  for (const rows of batches) {
    // The library writes whole streams, so each loses its end mark, and all but one their schema.
    const whole = RecordBatchStreamWriter.writeAll([toBatch(columns, rows)]).toUint8Array(true);
    const schemaBytes =
      MESSAGE_PREFIX_BYTES + new DataView(whole.buffer, whole.byteOffset).getInt32(4, true);
    yield whole.subarray(started ? schemaBytes : 0, -END_OF_STREAM.length);
    started = true;
  }
  if (started) yield END_OF_STREAM;
}

function toBatch(columns: readonly ColumnType[], rows: unknown[][]): RecordBatch {
  const fields = columns.map(({ name, kind }) => new Field(name, ENCODINGS[kind].type, true));
  const children = columns.map(({ kind }, index) => {
    const { type, convert } = ENCODINGS[kind];
    const builder = makeBuilder({ type, nullValues: [null] });
    for (const row of rows) builder.append(row[index] === null ? null : convert(row[index]));
    return builder.finish().flush();
  });
  const data = makeData({ type: new Struct(fields), length: rows.length, children });
  const schema = new Schema(fields);
  // The constructor merges the fields that share a name, which a join's columns often do.
  return Object.assign(new RecordBatch(schema, data), { schema, data });
}

function toText(value: unknown): string {
  if (typeof value === "number") return realToText(value);
  return value instanceof Buffer ? `x'${value.toString("hex").toUpperCase()}'` : String(value);
}
