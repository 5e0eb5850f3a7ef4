import { createPublicKey, sign, verify } from "node:crypto";
import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { canonicalJson } from "../record/canonical.ts";
import type { Head } from "./chains.ts";
import type { Key } from "./keys.ts";

/** It has no tree in a checkpoint of version 1, or for a write-only sink. */
export interface SignedHead extends Head {
  first_seq?: number;
  root?: string;
}

export interface StoreHeads {
  store_id: string;
  heads: SignedHead[];
}

/** Signed proof of what every chain held. It is worth something only when kept outside the store. */
export interface Checkpoint extends StoreHeads {
  v: 1 | 2;
  time: string;
  key_id: string;
  /** From version 2 on: the signer's, raw and in hex. It tells a changed checkpoint from another signer's. */
  public_key?: string;
  /** Ed25519, in hex. */
  signature: string;
}

const headSchema = z
  .strictObject({
    chain: z.string(),
    seq: z.int().check(z.positive()),
    hash: z.string(),
    first_seq: z.optional(z.int().check(z.positive())),
    root: z.optional(z.string()),
  })
  .check(z.refine(({ first_seq = 1, seq }) => first_seq <= seq, "starts after its end"));

const checkpointSchema = z.strictObject({
  v: z.literal([1, 2], "expected 1 or 2. A newer checkpoint needs a newer Sealtrail"),
  store_id: z.string(),
  time: z.string(),
  key_id: z.string(),
  public_key: z.optional(z.string()),
  heads: z.array(headSchema),
  signature: z.hex(),
});

const LABELS = { checkpoint: "sealtrail/1/checkpoint", statement: "sealtrail/2/statement" };
type Signable = keyof typeof LABELS;

function signedBytes(kind: Signable, body: object): Buffer {
  return Buffer.from(`${LABELS[kind]}\n${canonicalJson(body)}`);
}

export function signed<Body extends object>(
  kind: Signable,
  body: Body,
  key: Key,
): Body & { signature: string } {
  return { ...body, signature: sign(null, signedBytes(kind, body), key.signingKey()).toString("hex") };
}

/** `publicKey` is raw, in hex. */
export function isSignedBy(
  kind: Signable,
  { signature, ...body }: { signature: string },
  publicKey: string,
): boolean {
  if (!/^[0-9a-f]{64}$/.test(publicKey) || !/^[0-9a-f]{128}$/i.test(signature)) return false;
  const jwk = { kty: "OKP", crv: "Ed25519", x: Buffer.from(publicKey, "hex").toString("base64url") };
  const key = createPublicKey({ key: jwk, format: "jwk" });
  return verify(null, signedBytes(kind, body), key, Buffer.from(signature, "hex"));
}

export function signCheckpoint({ store_id, heads }: StoreHeads, key: Key): Checkpoint {
  const signer = { key_id: key.id, public_key: readPublicKey(key.publicKey()) };
  return signed(
    "checkpoint",
    { v: 2 as const, store_id, time: new Date().toISOString(), ...signer, heads },
    key,
  );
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

/** Turns PEM into the raw key, in hex. */
export function readPublicKey(pem: string): string {
  const refusal = "Invalid public key. Expected an Ed25519 key as PEM, as `sealtrail public-key` prints it.";
  let jwk: { crv?: string; x?: string };
  try {
    const lines = pem.split(/[\r\n]/).map((line) => line.trim());
    jwk = createPublicKey(lines.filter(Boolean).join("\n")).export({ format: "jwk" });
  } catch (cause) {
    throw invalidInput(refusal, { cause });
  }
  if (jwk.crv !== "Ed25519") throw invalidInput(refusal);
  return Buffer.from(jwk.x as string, "base64url").toString("hex");
}

/** A file may hold several, one after the other. */
export function readPublicKeys(pems: string): string[] {
  const blocks = typeof pems === "string" && pems.match(/-----BEGIN [^-]+-----[^-]+-----END [^-]+-----/g);
  return (blocks || [pems]).map(readPublicKey);
}
