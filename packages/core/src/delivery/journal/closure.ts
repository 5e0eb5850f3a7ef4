import type { Runtime, Session } from "node:inspector";
import { types } from "node:util";

const MAX_VALUES = 5000;
const MAX_INSPECTED = 64;
/** Larger numbers are mostly times, which differ at each start. */
const MAX_NUMBER = 1e9;
const SLOT = Symbol.for("sealtrail.inspected");
const HIDDEN = ["[[Scopes]]", "[[TargetFunction]]", "[[BoundThis]]", "[[BoundArgs]]"];

type Member = [name: PropertyKey, value: unknown];

/** Within its own thread, the inspector answers before `post` returns. */
function post<Result>(session: Session, method: string, params: object): Result {
  let answer: unknown;
  session.post(method, params, (_error, result) => {
    answer = result;
  });
  return answer as Result;
}

/** Private fields, bound arguments, and the variables around a function that its code names. */
function hiddenMembers(session: Session, value: object): Member[] {
  const slot = `process.getBuiltinModule("node:inspector")[Symbol.for("${SLOT.description}")]`;
  const inspector = process.getBuiltinModule("node:inspector");
  Reflect.set(inspector, SLOT, value);
  const { objectId } = post<Runtime.EvaluateReturnType>(session, "Runtime.evaluate", {
    expression: slot,
  }).result;
  const { internalProperties = [], privateProperties = [] } = post<
    Record<string, Runtime.InternalPropertyDescriptor[] | undefined>
  >(session, "Runtime.getProperties", { objectId, ownProperties: true });
  const hidden = [...internalProperties.filter(({ name }) => HIDDEN.includes(name)), ...privateProperties];
  post(session, "Runtime.callFunctionOn", {
    objectId,
    functionDeclaration: `function (...values) { ${slot} = values; }`,
    arguments: hidden.map(({ value: remote }) => ({ objectId: remote?.objectId, value: remote?.value })),
  });
  const values: unknown[] = Reflect.get(inspector, SLOT);
  Reflect.deleteProperty(inspector, SLOT);
  return hidden.flatMap(({ name }, index): Member[] => {
    if (name !== "[[Scopes]]") return [[name, values[index]]];
    const words = new Set(Function.prototype.toString.call(value).match(/[\p{ID_Continue}$]+/gu));
    // The last is the global one.
    const scopes = Array.from(values[index] as { object: Record<string, unknown> }[]).slice(0, -1);
    return [...words].map((word) => [word, scopes.find(({ object }) => word in object)?.object[word]]);
  });
}

function dataMembers(value: object): Member[] {
  if (types.isMap(value) || types.isSet(value)) return [...value.entries()].flat().map((each) => ["", each]);
  return Reflect.ownKeys(value).map((key) => [key, Object.getOwnPropertyDescriptor(value, key)?.value]);
}

/** Node's own objects say nothing of a destination, and their state differs from run to run. */
function nodesOwn(): unknown[] {
  const { isBuiltin } = process.getBuiltinModule("node:module");
  const names = (Reflect.get(process, "moduleLoadList") as string[]).map((line) =>
    line.replace("NativeModule ", ""),
  );
  const modules = names.filter(isBuiltin).map((name) => process.getBuiltinModule(name) as object);
  return [
    globalThis,
    process,
    process.env,
    ...modules,
    ...modules.flatMap(dataMembers).map(([, value]) => value),
  ];
}

function isSetting([name, value]: Member): boolean {
  // Private numbers are counters and sizes.
  if (typeof value === "number")
    return Number.isInteger(value) && value < MAX_NUMBER && typeof name === "string" && !name.startsWith("_");
  return typeof value === "string" || typeof value === "boolean";
}

/**
 * The settings that a sink's fields and functions can reach, nearest first, with no getter run. `undefined` if they
 * do not show its destination: it `isStream` and leads to a socket, or the runtime has no inspector.
 */
export function settingsOf(sink: object, method: unknown, isStream: boolean): string[] | undefined {
  let session: Session | undefined;
  try {
    session = new (process.getBuiltinModule("node:inspector").Session)();
    session.connect();
    const { Socket } = process.getBuiltinModule("node:net");
    const seen = new Set(nodesOwn());
    const members: Member[] = [
      ["", method],
      ["", sink],
    ];
    let inspected = 0;
    for (let index = 0; index < Math.min(members.length, MAX_VALUES); index++) {
      const value = members[index]?.[1] as object;
      if (Object(value) !== value || seen.has(value) || types.isProxy(value) || ArrayBuffer.isView(value))
        continue;
      seen.add(value);
      const fd = Object.getOwnPropertyDescriptor(value, "fd")?.value;
      if (fd === 1 || fd === 2) members.push(["fd", fd]);
      else if (isStream && value instanceof Socket) return undefined;
      else {
        const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
        if (!isPlain && inspected++ < MAX_INSPECTED) members.push(...hiddenMembers(session, value));
        if (typeof value !== "function") members.push(...dataMembers(value).slice(0, MAX_VALUES));
      }
    }
    return members.filter(isSetting).map(([name, value]) => `${String(name)}=${value}`);
  } catch {
    return undefined;
  } finally {
    session?.disconnect();
  }
}
