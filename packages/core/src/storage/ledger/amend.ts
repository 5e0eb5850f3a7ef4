import { CONTROL_CHAIN, chainInstance } from "../../format/chains.ts";
import type { Database } from "../../ports/database.ts";
import type { Amendment } from "../../ports/store.ts";
import { openDraft } from "../../record/draft.ts";
import { Appender, changeOf, tipOf } from "./appender.ts";
import { tooManyConflicts, tries } from "./conflicts.ts";
import { admitKey, type Opened, unlessRetired } from "./opening.ts";

async function appenderOn(database: Database, { meta, key }: Opened, chain: string): Promise<Appender> {
  return new Appender(tipOf(chain, await database.chainEnds(chainInstance(chain)), meta.store_id), key);
}

/** A chain's last record is what its next one follows, so another must take that place before it can go. */
async function extendPast(database: Database, opened: Opened, chain: string, seq: number): Promise<void> {
  for (const _ of tries()) {
    const appender = await appenderOn(database, opened, chain);
    if (appender.tip.seq > seq) return;
    appender.appendSystem("audit.heads", { heads: [] });
    if (await database.write(changeOf(appender))) return;
  }
  throw tooManyConflicts();
}

export async function amend(
  database: Database,
  opened: Opened,
  { draft, after, ...change }: Amendment,
): Promise<boolean> {
  const { remove, prune } = change;
  for (const _ of tries()) {
    const control = await appenderOn(database, opened, CONTROL_CHAIN);
    if (after !== undefined && control.tip.seq !== after) return false;
    if (remove?.seqs.length) await extendPast(database, opened, remove.chain, remove.seqs.at(-1) as number);
    if (prune) await extendPast(database, opened, prune.chain, prune.through);
    control.append(openDraft(draft));
    if (await database.write({ ...changeOf(control), ...change, unless: unlessRetired(opened) })) return true;
    await admitKey(database, opened);
  }
  throw tooManyConflicts();
}
