import {
  createHmac,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  hash,
  hkdfSync,
  type KeyObject,
} from "node:crypto";

export const MIN_SECRET_LENGTH = 32;

// The PKCS #8 header that makes a 32-byte seed an Ed25519 private key (RFC 8410).
const ED25519_PKCS8_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");

const BLOCK_BYTES = 64;

/** A block of the key under one of HMAC's pads, with room after it for what is hashed with it. */
function padded(key: Buffer, pad: number, room: number): Buffer {
  const bytes = Buffer.alloc(BLOCK_BYTES + room, pad);
  bytes.set(key.map((byte) => byte ^ pad));
  return bytes;
}

/** The keys that one secret gives, a separate one for each use. */
export class Key {
  readonly id: string;
  readonly #secret: string;
  readonly #inner: Buffer;
  readonly #outer: Buffer;
  readonly #subject: KeyObject;

  constructor(secret: string) {
    this.#secret = secret;
    this.id = this.#derive("key-id", 8).toString("hex");
    const record = this.#derive("record");
    this.#inner = padded(record, 0x36, 64);
    this.#outer = padded(record, 0x5c, 32);
    this.#subject = createSecretKey(this.#derive("subject"));
  }

  /** HMAC-SHA256 of a record's 64 hex digits, by RFC 2104. `createHmac` takes nearly twice as long. */
  recordMac(recordHash: string): string {
    this.#inner.write(recordHash.padEnd(64), BLOCK_BYTES, "latin1");
    this.#outer.write(hash("sha256", this.#inner, "binary"), BLOCK_BYTES, "latin1");
    return hash("sha256", this.#outer);
  }

  subjectMac(text: string): string {
    return createHmac("sha256", this.#subject).update(text).digest("hex");
  }

  spoolKey(): Buffer {
    return this.#derive("spool");
  }

  signingKey(): KeyObject {
    const key = Buffer.concat([ED25519_PKCS8_HEADER, this.#derive("checkpoint")]);
    return createPrivateKey({ key, format: "der", type: "pkcs8" });
  }

  /** SPKI, as PEM. */
  publicKey(): string {
    return createPublicKey(this.signingKey()).export({ format: "pem", type: "spki" }).toString();
  }

  #derive(use: string, bytes: number = 32): Buffer {
    return Buffer.from(hkdfSync("sha256", this.#secret, "", `sealtrail/1/${use}`, bytes));
  }
}

export interface Secrets {
  current: string;
  previous: readonly string[];
  /** The current secret is one that we made and keep beside the store. */
  generated: boolean;
}

/** The key that seals, and the earlier ones that still verify. */
export class Keyring {
  readonly current: Key;
  readonly all: readonly Key[];
  readonly #secrets: Secrets;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
    this.current = new Key(secrets.current);
    this.all = [this.current, ...secrets.previous.map((secret) => new Key(secret))];
  }

  /** For a worker thread, which cannot be sent this object. */
  secrets(): Secrets {
    return this.#secrets;
  }

  find(id: string | null): Key | undefined {
    return this.all.find((key) => key.id === id);
  }
}

export const GENERATED_KEY_NOTE =
  "The key is a generated one, kept in secret.key beside the store. It protects less: whoever can read " +
  "that file can reseal the trail. Set SEALTRAIL_SECRET_KEY and keep the key elsewhere.";

export function unknownKeyMessage(id: string | null): string {
  return (
    `sealed with the key ${JSON.stringify(id)}, which is not known here. If the key was changed, add the ` +
    "old secret to previousKeys or SEALTRAIL_PREVIOUS_KEYS"
  );
}
