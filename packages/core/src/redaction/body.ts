import type { Json } from "../record/record.ts";
import { isBytes, isStream } from "./plain.ts";
import { type Snapshotter, UNREADABLE } from "./snapshot.ts";

/** Parsing blocks the event loop, and all but the start of the result would be cut anyway. */
const MAX_PARSED_BYTES = 1024 * 1024;

const MEDIA_TYPE = /^\s{0,8}([\w.+-]{1,64}\/[\w.+-]{1,128})\s{0,8}(?:;|,|$)/;
const JSON_TYPE = /[/+]json$/;
const FORM_TYPE = "application/x-www-form-urlencoded";

/** A body's redacted fields or, where it has none that can be read, its type and size. */
export function redactBody(
  snapshot: Snapshotter,
  contentType: string | undefined,
  body: unknown,
  declaredSize?: number,
): Json | undefined {
  const type = MEDIA_TYPE.exec(contentType ?? "")?.[1]?.toLowerCase();
  let size = Number.isSafeInteger(declaredSize) ? declaredSize : undefined;
  try {
    if (typeof body === "string" || isBytes(body)) {
      size = Buffer.byteLength(body as string | ArrayBuffer);
      const parsed = size <= MAX_PARSED_BYTES ? parse(type, body) : undefined;
      if (parsed !== undefined && size > 0) return snapshot(parsed);
    } else if (body instanceof Blob) {
      size = body.size;
    } else if (body !== undefined && !isStream(body)) {
      const fields = snapshot(body);
      if (!isPlaceholder(fields, type, size)) return fields;
    }
  } catch {
    return UNREADABLE;
  }
  const absent = size === 0 || (size === undefined && type === undefined && !isStream(body));
  return absent ? undefined : snapshot({ size, type });
}

function parse(type: string | undefined, body: string | ArrayBufferView | ArrayBuffer): unknown {
  if (type !== FORM_TYPE && !JSON_TYPE.test(type ?? "")) return undefined;
  const text = (typeof body === "string" ? body : new TextDecoder().decode(body)).trim();
  // curl sends the form type unless told otherwise, whatever the body is.
  if (type === FORM_TYPE && !/^[{[<]/.test(text))
    return text.includes("=") ? new URLSearchParams(text) : undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Express 4 leaves `{}`, and the Fetch API `null`, for a body that nothing parsed. */
function isPlaceholder(
  fields: Json | undefined,
  type: string | undefined,
  size: number | undefined,
): boolean {
  if (typeof fields !== "object" || Array.isArray(fields) || Object.keys(fields ?? {}).length > 0)
    return false;
  return !JSON_TYPE.test(type ?? "") || (size !== undefined && size !== JSON.stringify(fields).length);
}
