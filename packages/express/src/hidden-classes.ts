import type { Request, Response } from "express";

const IS_BEFORE_NODE_24 = Number.parseInt(process.versions.v8, 10) < 13;

function toHashTable<Target extends object>(target: Target, name: keyof Target): void {
  if (!Object.hasOwn(target, name)) return;
  const value = target[name];
  delete target[name];
  target[name] = value;
}

/**
 * Express swaps the prototype of each request and response. Older V8 then builds a new hidden class for
 * every property added, at microseconds apiece. Deleting an old property makes the object a hash table,
 * where adding is cheap. Newer V8 has no such cost, and is slower with the table.
 */
export function makeRoomForProperties(req: Request, res: Response): void {
  if (!IS_BEFORE_NODE_24) return;
  toHashTable(req, "url");
  toHashTable(res, "sendDate");
}
