import type { Erasure } from "../trail/erasure.ts";
import type { Pruning } from "../trail/retention.ts";
import type { Subject, SubjectExport } from "../trail/subject.ts";
import type { Settings } from "./options.ts";
import type { TrailAccess } from "./trail-access.ts";

const DAY_MS = 86_400_000;

export interface RetentionMethods {
  exportGDPRData(subject: Subject, signal?: AbortSignal): Promise<SubjectExport>;
  eraseGDPRData(subject: Subject, signal?: AbortSignal): Promise<Erasure>;
  /** Verifies this instance's trail, then prunes what is older than `retention.maxAgeDays`. */
  applyRetentionPolicy(signal?: AbortSignal): Promise<Pruning>;
}

export function retentionMethods({ flushedTrail }: TrailAccess, settings: Settings): RetentionMethods {
  return {
    exportGDPRData: async (subject, signal) =>
      (await flushedTrail("Exporting")).exportSubject(subject, signal),
    eraseGDPRData: async (subject, signal) => (await flushedTrail("Erasing")).erase(subject, signal),
    async applyRetentionPolicy(signal) {
      const trail = await flushedTrail("Pruning");
      const { retention, instance } = settings;
      if (!retention) return { pruned: 0, prefixes: [] };
      return trail.prune({ before: new Date(Date.now() - retention.maxAgeDays * DAY_MS), instance, signal });
    },
  };
}
