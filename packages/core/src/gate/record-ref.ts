import { invalidInput } from "../base/errors.ts";
import type { ExecutionRef } from "../record/execution.ts";

const TAG = Buffer.from("connectors.execution-audit-record/v1", "ascii");
const MAX_REF_LENGTH = 512;
export const MAX_MEMBER_BYTES = 128;

function lengthPrefixed(name: string, text: string): Buffer {
  if (
    typeof text !== "string" ||
    !text ||
    !text.isWellFormed() ||
    Buffer.byteLength(text) > MAX_MEMBER_BYTES
  ) {
    throw invalidInput(`Invalid ${name}. Expected well-formed text of 1 to ${MAX_MEMBER_BYTES} UTF-8 bytes.`);
  }
  const bytes = Buffer.from(`\0\0\0\0${text}`);
  bytes.writeUInt32BE(bytes.length - 4);
  return bytes;
}

/** The private key of an execution: one text for each pair, and one pair for each text. */
export function encodeRecordRef(instance: string, auditRef: string): string {
  const members = [lengthPrefixed("instance", instance), lengthPrefixed("audit_ref", auditRef)];
  return Buffer.concat([TAG, ...members]).toString("base64url");
}

/** Refuses every text that `encodeRecordRef` would not have given. */
export function decodeRecordRef(ref: string): ExecutionRef {
  try {
    const bytes = Buffer.from(ref.slice(0, MAX_REF_LENGTH), "base64url");
    const instanceEnd = TAG.length + 4 + bytes.readUInt32BE(TAG.length);
    const instance = bytes.toString("utf8", TAG.length + 4, instanceEnd);
    const auditRef = bytes.toString("utf8", instanceEnd + 4);
    // Decoding forgives much. Encoding again shows any wrong tag, length, padding or byte.
    if (encodeRecordRef(instance, auditRef) === ref) return { instance, audit_ref: auditRef };
  } catch {
    // Too short, or a member is out of bounds: the same refusal.
  }
  throw invalidInput("Invalid record ref. It is not the canonical encoding of an instance and an audit_ref.");
}
