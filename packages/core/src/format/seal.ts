import { hash, randomBytes } from "node:crypto";
import type { DraftParts } from "../record/draft.ts";
import type { ErasablePart } from "../record/record.ts";
import type { Head } from "./chains.ts";
import type { Entry } from "./entry.ts";
import { type Key, type Keyring, unknownKeyMessage } from "./keys.ts";

const NO_PARTS = { actor: null, content: null };
const SALT_LENGTH = 32;
let saltSupply = "";

function newSalt(): string {
  // One call to the random source serves 256 salts.
  if (saltSupply === "") saltSupply = randomBytes(128 * SALT_LENGTH).toString("hex");
  const salt = saltSupply.slice(0, SALT_LENGTH);
  saltSupply = saltSupply.slice(SALT_LENGTH);
  return salt;
}

// No field can hold a line feed, so the boundaries are unambiguous. docs/internals/format.md specifies these bytes.
export function partDigest(salt: string | null, json: string): string {
  return hash("sha256", `sealtrail/1/part\n${salt}\n${json}`);
}

function entryHash(entry: Entry): string {
  const link = `${entry.prev_hash}\n${entry.chain}\n${entry.seq}\n${entry.key_id}`;
  const digests = `${entry.actor_digest ?? ""}\n${entry.content_digest ?? ""}`;
  return hash("sha256", `sealtrail/1/record\n${link}\n${digests}\n${entry.envelope}`);
}

/** Makes the entry that follows `head`, and moves `head` on to it. Without a key it is only numbered. */
export function extendChain(
  head: Head,
  { envelope, actor, content }: DraftParts,
  key: Key | undefined,
): Entry {
  const actorSalt = key && actor ? newSalt() : null;
  const contentSalt = key && content ? newSalt() : null;
  const entry: Entry = {
    chain: head.chain,
    seq: ++head.seq,
    envelope,
    actor,
    content,
    prev_hash: key ? head.hash : null,
    hash: null,
    mac: null,
    key_id: key ? key.id : null,
    actor_salt: actorSalt,
    actor_digest: actorSalt && actor && partDigest(actorSalt, actor),
    content_salt: contentSalt,
    content_digest: contentSalt && content && partDigest(contentSalt, content),
  };
  if (key) {
    head.hash = entry.hash = entryHash(entry);
    entry.mac = key.recordMac(entry.hash);
  }
  return entry;
}

export interface SealFault {
  reason: "unsealed" | "edited" | "unknown_key" | "bad_mac";
  message: string;
}

function editedPart(part: ErasablePart): SealFault {
  return { reason: "edited", message: `has ${part} fields that do not match their digest` };
}

/** What is wrong with one entry on its own. Without `keys`, its `mac` is not checked. */
export function findSealFault(entry: Entry, keys: Keyring | undefined): SealFault | undefined {
  if (!entry.hash || !entry.mac) {
    return { reason: "unsealed", message: "has no seal: it was stripped, or enableChainIntegrity was off" };
  }
  if (entryHash(entry) !== entry.hash) return { reason: "edited", message: "does not match its hash" };
  const { actor, content } = entry.isDigested ? NO_PARTS : entry;
  if (actor !== null && partDigest(entry.actor_salt, actor) !== entry.actor_digest)
    return editedPart("actor");
  if (content !== null && partDigest(entry.content_salt, content) !== entry.content_digest)
    return editedPart("content");
  if (!keys) return undefined;
  const key = keys.find(entry.key_id);
  if (!key) return { reason: "unknown_key", message: `is ${unknownKeyMessage(entry.key_id)}` };
  if (key.recordMac(entry.hash) !== entry.mac) {
    return { reason: "bad_mac", message: "was written or rehashed by someone without the key" };
  }
  return undefined;
}
