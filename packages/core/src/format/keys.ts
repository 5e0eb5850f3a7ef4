import { createPrivateKey, createPublicKey, hkdfSync, type KeyObject } from "node:crypto";
import { createMac } from "./hmac.ts";

export const MIN_SECRET_LENGTH = 32;

// The PKCS #8 header that makes a 32-byte seed an Ed25519 private key (RFC 8410).
const ED25519_PKCS8_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");

/** The keys that one secret gives, a separate one for each use. */
export class Key {
  readonly id: string;
  readonly recordMac: (recordHash: string) => string;
  readonly subjectMac: (text: string) => string;
  readonly #secret: string;
  readonly #sessionMac: (sessionId: string) => string;

  constructor(secret: string) {
    this.#secret = secret;
    this.id = this.#derive("key-id", 8).toString("hex");
    this.recordMac = createMac(this.#derive("record"));
    this.subjectMac = createMac(this.#derive("subject"));
    this.#sessionMac = createMac(this.#derive("session"));
  }

  /** Tells a session's records apart from others without giving anyone its id. */
  sessionRef(sessionId: string): string {
    return this.#sessionMac(sessionId).slice(0, 32);
  }

  spoolKey(): Buffer {
    return this.#derive("spool");
  }

  /** Encrypts the feed cursors that tenants get. */
  cursorKey(): Buffer {
    return this.#derive("cursor");
  }

  /** Encrypts the ids that are under a legal hold. */
  holdKey(): Buffer {
    return this.#derive("hold");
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
  #handedOver: Key | undefined;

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

  /** Lets this process store what the generated key, which it has just retired, left in journals. */
  takeOverJournals(generated: Key): void {
    this.#handedOver = generated;
  }

  findForJournal(id: string): Key | undefined {
    return id === this.#handedOver?.id ? this.#handedOver : this.find(id);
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
