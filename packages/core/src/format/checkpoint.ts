import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import * as z from "zod";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { canonicalJson } from "../record/canonical.ts";
import type { Head } from "./chains.ts";
import type { Key } from "./keys.ts";

export interface StoreHeads {
  store_id: string;
  heads: Head[];
}

/** Signed proof of where every chain ended. It is worth something only when kept outside the store. */
export interface Checkpoint extends StoreHeads {
  v: 1;
  time: string;
  key_id: string;
  /** Ed25519, in hex. */
  signature: string;
}

const checkpointSchema = z.strictObject({
  v: z.literal(1),
  store_id: z.string(),
  time: z.string(),
  key_id: z.string(),
  heads: z.array(z.strictObject({ chain: z.string(), seq: z.int().positive(), hash: z.string() })),
  signature: z.hex(),
});

function signedBytes(body: Omit<Checkpoint, "signature">): Buffer {
  return Buffer.from(`sealtrail/1/checkpoint\n${canonicalJson(body)}`);
}

export function signCheckpoint({ store_id, heads }: StoreHeads, key: Key): Checkpoint {
  const body = {
    v: 1,
    store_id,
    time: new Date().toISOString(),
    key_id: key.id,
    heads,
  } as const;
  return { ...body, signature: sign(null, signedBytes(body), key.signingKey()).toString("hex") };
}

/** Takes a checkpoint or its JSON text. */
export function readCheckpoint(given: unknown): Checkpoint {
  return parseInput("checkpoint", checkpointSchema, typeof given === "string" ? parseText(given) : given);
}

function parseText(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    // The parser's own message quotes the text, which may be a key given here by mistake.
    throw invalidInput("Invalid checkpoint. Expected one JSON object, as `sealtrail checkpoint` prints it.");
  }
}

export function readPublicKey(pem: string): KeyObject {
  const refusal = "Invalid public key. Expected an Ed25519 key as PEM, as `sealtrail public-key` prints it.";
  let key: KeyObject;
  try {
    const lines = pem.split(/[\r\n]/).map((line) => line.trim());
    key = createPublicKey(lines.filter(Boolean).join("\n"));
  } catch (cause) {
    throw invalidInput(refusal, { cause });
  }
  if (key.asymmetricKeyType !== "ed25519") throw invalidInput(refusal);
  return key;
}

export function isSignedBy({ signature, ...body }: Checkpoint, publicKey: KeyObject): boolean {
  return verify(null, signedBytes(body), publicKey, Buffer.from(signature, "hex"));
}
