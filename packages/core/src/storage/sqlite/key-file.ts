import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { initFailed } from "../../base/errors.ts";
import { createFileOnce, makePrivateFolder } from "../../base/private-files.ts";
import { MIN_SECRET_LENGTH } from "../../format/keys.ts";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

function keyPathOf(storePath: string): string {
  return join(dirname(storePath), "secret.key");
}

export function keepSecret(storePath: string, secret: string): void {
  if (existsSync(keyPathOf(storePath))) return;
  makePrivateFolder(dirname(storePath));
  createFileOnce(keyPathOf(storePath), `${secret}\n`);
}

/** A store that has records never gets a new key: nothing in it would verify. */
export function readGeneratedSecret(storePath: string, create: boolean): string {
  const keyPath = keyPathOf(storePath);
  if (create && !statSync(storePath, { throwIfNoEntry: false })?.size) keepSecret(storePath, newSecret());
  const secret = existsSync(keyPath) ? readFileSync(keyPath, "utf8").trim() : "";
  if (secret.length >= MIN_SECRET_LENGTH) return secret;
  throw initFailed(
    `The key of the audit store ${storePath} is missing. Set SEALTRAIL_SECRET_KEY to the key that it was ` +
      `sealed with, or restore ${keyPath}. If the key is lost, move the store aside to start a new trail.`,
    { reason: "no_key" },
  );
}
