import * as z from "zod/mini";
import { functionSchema, parseInput } from "../base/input.ts";
import { closedError } from "../delivery/delivery.ts";
import type { Checkpoint } from "../format/checkpoint.ts";
import type { Store } from "../ports/store.ts";
import type { AuditRecord } from "../record/record.ts";
import { type Acknowledgement, acknowledge, type KeyRetirement, retireKey } from "../trail/acknowledge.ts";
import { type ExportOptions, exportSchema, exportStream } from "../trail/export.ts";
import { withOwnCheckpoints } from "../trail/kept-checkpoints.ts";
import type { OrderRequest } from "../trail/order.ts";
import { verifyRecords } from "../trail/verify-records.ts";
import { verifyStore } from "../trail/verify-store.ts";
import type { Verification } from "../verify/report.ts";
import type { VerifyOptions } from "../verify/verifier.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Recorder } from "./recorder.ts";
import type { TrailAccess } from "./trail-access.ts";

export type { Acknowledgement, ExportOptions };

export interface EvidenceMethods {
  /**
   * Without records it streams the whole store. Given some, it checks each on its own; given a checkpoint
   * too, it takes them for a whole export. It also takes the parsed lines of a proof export.
   */
  verifyChainIntegrity(records?: readonly AuditRecord[], options?: VerifyOptions): Promise<Verification>;
  /** Checks the records since the last checkpoint, signs what every chain holds now, and keeps that in `checkpoints.to`. */
  checkpoint(): Promise<Checkpoint>;
  /** The Ed25519 key, as PEM, that verifies this service's checkpoints and proofs. */
  publicKey(): string;
  /** The matching records in chain order, as bytes. Bad options throw; any other failure is the stream's. */
  export(options?: ExportOptions): ReadableStream<Uint8Array>;
  /**
   * Records what a verification finds now, so that it no longer fails later ones. Give any checkpoints that you
   * keep outside `checkpoints.to`: a head that is lost shows only against them.
   */
  acknowledge(request: OrderRequest & Omit<VerifyOptions, "publicKey">): Promise<Acknowledgement>;
  /** Stops trusting one of `previousKeys`, by its `key_id`. What it sealed then verifies without it. */
  retireKey(keyId: string, order: OrderRequest): Promise<KeyRetirement>;
}

const recordsSchema = z.optional(
  z.array(z.unknown(), "expected an array of records, or undefined for the whole store"),
);
const evidenceShape = {
  checkpoint: z.optional(z.custom<VerifyOptions["checkpoint"]>()),
  signal: z.optional(z.instanceof(AbortSignal)),
  onProgress: z.optional(functionSchema<(checked: number) => void>()),
};
const verifySchema = z.strictObject({
  ...evidenceShape,
  publicKey: z.optional(
    z.union(
      [z.string(), z.array(z.string()).check(z.minLength(1))],
      "expected a key as text, or a list of them",
    ),
  ),
});
const acknowledgeSchema = z.looseObject(evidenceShape);

export function evidenceMethods(
  { trail: trailFor, flushedTrail, keys }: TrailAccess,
  recorder: Recorder,
  checkpoints: Checkpoints,
  store: Store | undefined,
): EvidenceMethods {
  return {
    async verifyChainIntegrity(given, verifyOptions = {}) {
      const records = parseInput("records", recordsSchema, given);
      const options = parseInput("verification options", verifySchema, verifyOptions);
      if (!records) {
        const trail = trailFor("Verifying without records");
        await recorder.settle();
        return verifyStore(trail, await withOwnCheckpoints(options, trail.place));
      }
      const complete = [options.checkpoint ?? []].flat().length > 0;
      const trail = store && !recorder.isClosed ? trailFor("Verifying") : undefined;
      return verifyRecords(
        { records, complete, trail },
        options.publicKey === undefined ? keys() : undefined,
        options,
      );
    },
    checkpoint: () => (recorder.isClosed ? Promise.reject(closedError()) : checkpoints.take()),
    publicKey: () => keys().current.publicKey(),
    export(options = {}) {
      const { format, proof, checkpoints, signal, ...selection } = parseInput(
        "export options",
        exportSchema,
        options,
      );
      return exportStream(flushedTrail("export()"), { format, proof, checkpoints, signal, selection });
    },
    async acknowledge(request) {
      const { checkpoint, signal, onProgress, ...order } = parseInput("order", acknowledgeSchema, request);
      const trail = await flushedTrail("acknowledge()");
      // A break that this writer has yet to notice belongs to the same loss.
      await trail.ledger.checkHeads();
      const evidence = await withOwnCheckpoints({ checkpoint, signal, onProgress }, trail.place);
      return acknowledge(trail, order as unknown as OrderRequest, evidence);
    },
    retireKey: async (keyId, order) =>
      retireKey(await flushedTrail("retireKey()"), keyId, order, { outbox: recorder.outbox }),
  };
}
