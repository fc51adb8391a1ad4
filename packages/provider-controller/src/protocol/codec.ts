import protobuf from "protobufjs/light.js";
import { ENUMS, MESSAGES, ONE_OF } from "./messages.js";
import { RPCS } from "./rpcs.js";
import type { Outgoing, Request, Response, Rpc } from "./types.js";

type Shape = Readonly<Record<string, string>>;

/** A method definition as `@grpc/grpc-js` takes it. */
export interface Method<Name extends Rpc> {
  readonly path: string;
  readonly requestStream: false;
  readonly responseStream: false;
  readonly requestSerialize: (message: Outgoing<Request<Name>>) => Buffer;
  readonly requestDeserialize: (bytes: Buffer) => Request<Name>;
  readonly responseSerialize: (message: Outgoing<Response<Name>>) => Buffer;
  readonly responseDeserialize: (bytes: Buffer) => Response<Name>;
}

export type Service = { readonly [Name in Rpc]: Method<Name> };

export function createService(): Service {
  const root = new protobuf.Root();
  for (const [name, values] of Object.entries(ENUMS)) {
    root.add(new protobuf.Enum(name, Object.fromEntries(values.map((value, id) => [value, id]))));
  }
  for (const [name, shape] of Object.entries(MESSAGES)) addType(root, name, shape);
  const methods = Object.entries(RPCS).map(([name, shapes]) => {
    const request = addType(root, `${name}Request`, shapes[0]);
    const response = addType(root, `${name}Response`, shapes[1]);
    const method = {
      path: `/vldb.controller.v1.ControllerService/${name}`,
      requestStream: false,
      responseStream: false,
      requestSerialize: encoder(request),
      requestDeserialize: decoder(request),
      responseSerialize: encoder(response),
      responseDeserialize: decoder(response),
    };
    return [name, method];
  });
  root.resolveAll();
  return Object.fromEntries(methods);
}

function addType(root: protobuf.Root, name: string, shape: Shape): protobuf.Type {
  const fields = Object.entries(shape).map(([field, kind], index) => {
    const rule = kind.endsWith("[]") ? "repeated" : undefined;
    return [field, { id: index + 1, type: kind.replace("[]", ""), rule }];
  });
  const oneofs = name === ONE_OF ? { kind: { oneof: Object.keys(shape) } } : undefined;
  // A type made from JSON is proto3, and one made by the constructor is proto2.
  const type = protobuf.Type.fromJSON(name, { fields: Object.fromEntries(fields), oneofs });
  root.add(type);
  return type;
}

const encoder = (type: protobuf.Type) => (message: object) =>
  type.encode(type.fromObject(message)).finish();

const decoder = (type: protobuf.Type) => (bytes: Buffer) => toPlain(type, type.decode(bytes));

/** protobufjs's own `toObject` has one form for all 64-bit types, and only signed ones need bigint. */
function toPlain(type: protobuf.Type, message: object): object {
  const plain: Record<string, unknown> = {};
  for (const field of type.fieldsArray) {
    if (field.partOf && !Object.hasOwn(message, field.name)) continue;
    const value = Reflect.get(message, field.name);
    plain[field.name] = field.repeated
      ? value.map((item: unknown) => readField(field, item))
      : readField(field, value);
  }
  return plain;
}

function readField({ type, resolvedType }: protobuf.Field, value: unknown): unknown {
  if (resolvedType instanceof protobuf.Type)
    return value ? toPlain(resolvedType, value) : undefined;
  if (resolvedType) return resolvedType.valuesById[Number(value)] ?? "unspecified";
  if (type === "uint64") return Number(String(value));
  if (type === "int64" || type === "sint64") return BigInt(String(value));
  // An absent `bytes` field reads as an empty array.
  return type === "bytes" && Array.isArray(value) ? Buffer.alloc(0) : value;
}
