import * as z from "zod";
import { functionSchema, parseInput } from "../base/input.ts";
import { closedError } from "../delivery/delivery.ts";
import type { Checkpoint } from "../format/checkpoint.ts";
import type { Store } from "../ports/store.ts";
import type { AuditRecord } from "../record/record.ts";
import { verifyRecords } from "../trail/verify-records.ts";
import type { Verification } from "../verify/report.ts";
import type { VerifyOptions } from "../verify/verifier.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Recorder } from "./recorder.ts";
import type { TrailAccess } from "./trail-access.ts";

export interface EvidenceMethods {
  /**
   * Without records it streams the whole store. Given some, it checks each on its own; given a checkpoint
   * too, it takes them for a whole export.
   */
  verifyChainIntegrity(records?: readonly AuditRecord[], options?: VerifyOptions): Promise<Verification>;
  /** Signs where every chain ends now. Keep it outside the store. */
  checkpoint(): Promise<Checkpoint>;
  /** The Ed25519 key, as PEM, that verifies this service's checkpoints. */
  publicKey(): string;
}

const recordsSchema = z
  .array(z.unknown(), "expected an array of records, or undefined for the whole store")
  .optional();
const verifySchema = z.strictObject({
  checkpoint: z.custom<Checkpoint | string>().optional(),
  publicKey: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: functionSchema<(checked: number) => void>().optional(),
});

export function evidenceMethods(
  { trail: trailFor, keys }: TrailAccess,
  recorder: Recorder,
  checkpoints: Checkpoints,
  store: Store | undefined,
): EvidenceMethods {
  return {
    async verifyChainIntegrity(given, verifyOptions = {}) {
      const records = parseInput("records", recordsSchema, given) as AuditRecord[] | undefined;
      const checked = parseInput("verification options", verifySchema, verifyOptions);
      if (!records) {
        const trail = trailFor("Verifying without records");
        await recorder.settle();
        return trail.verify(checked);
      }
      const source = { records, complete: checked.checkpoint !== undefined, unordered: true };
      return verifyRecords(
        { ...source, store: recorder.isClosed ? undefined : store?.reader },
        checked.publicKey ? undefined : keys(),
        checked,
      );
    },
    checkpoint: () => (recorder.isClosed ? Promise.reject(closedError()) : checkpoints.sign()),
    publicKey: () => keys().current.publicKey(),
  };
}
