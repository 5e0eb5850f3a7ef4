import { entryOf } from "../../format/merkle.ts";
import { partDigest } from "../../format/seal.ts";
import type { Change } from "../../ports/database.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../../record/record.ts";
import { ALWAYS, type Condition, condition, type Dialect, type Transaction } from "./driver.ts";
import { Format2 } from "./format-2.ts";
import { rowsAt } from "./layout.ts";
import { unpack } from "./packing.ts";
import { tableOf } from "./row.ts";
import { blockOf, readStubs, stubInsert, wholeBlocks } from "./stubs.ts";

/** The keys that go with each part. */
const KEYS_OF: Record<ErasablePart, string[]> = {
  actor: ["request_key", "trace_key", "session_key", "via_key", "principal_key", "ip_key"],
  content: [],
};

/** A part's digest takes the place of its salt, so the record's hash still holds. */
export async function eraseParts(
  transaction: Transaction,
  dialect: Dialect,
  erase: NonNullable<Change["erase"]>,
): Promise<void> {
  const { all } = transaction;
  const { chain } = erase;
  const table = dialect.table(tableOf(chain));
  for (const part of ERASABLE_PARTS.filter((name) => erase[name].length > 0)) {
    const rows = rowsAt(dialect, chain, erase[part]);
    const found = await all<{ seq: number; text: string; salt: string | null }>(
      `SELECT seq, ${part} AS text, ${dialect.hex(`${part}_salt`)} AS salt FROM ${table} WHERE ${rows.where} AND ${part} IS NOT NULL`,
      rows.values,
    );
    if (found.length === 0) continue;
    // An anchor's principal is in its envelope, and stays.
    const keys = KEYS_OF[part].filter((key) => tableOf(chain) === "log" || key !== "principal_key");
    const emptied = [part, ...keys].map((column) => `${column} = NULL`).join(", ");
    const digests = found.map(
      ({ seq, text, salt }) =>
        `(${seq}, '${salt ? partDigest(salt, part === "actor" ? unpack(text) : text) : ""}')`,
    );
    await transaction.leavingNoCopies({ ...rows, table: tableOf(chain), isDeleted: false }, () =>
      all(
        `UPDATE ${table} SET ${emptied}, ${part}_salt = ${dialect.bytes("nullif(digests.column2, '')")}
         FROM (VALUES ${digests.join(", ")}) AS digests WHERE chain = ? AND seq = digests.column1`,
        [chain],
      ),
    );
    if (part === "content")
      await all(`DELETE FROM ${dialect.table("targets")} WHERE ${rows.where}`, rows.values);
  }
}

async function deleteRows(
  transaction: Transaction,
  { table }: Dialect,
  chain: string,
  rows: Condition,
): Promise<void> {
  const from = (name: string): Promise<unknown> =>
    transaction.all(`DELETE FROM ${name} WHERE ${rows.where}`, rows.values);
  await transaction.leavingNoCopies({ ...rows, table: tableOf(chain), isDeleted: true }, () =>
    from(table(tableOf(chain))),
  );
  await from(table("targets"));
}

export async function removeRecords(
  transaction: Transaction,
  dialect: Dialect,
  { chain, seqs }: NonNullable<Change["remove"]>,
): Promise<void> {
  if (seqs.length === 0) return;
  const rows = rowsAt(dialect, chain, seqs);
  const layout = new Format2(transaction, dialect);
  const { hex, anyCaseHex = hex } = dialect;
  const blocks = new Set(seqs.map(blockOf));
  const [removed, earlier] = await Promise.all([
    transaction.all<{ seq: number; hash: string | null }>(
      `SELECT seq, ${anyCaseHex("substr(seal, 33, 32)")} AS hash FROM ${layout.tableOf(chain)} WHERE ${rows.where}`,
      rows.values,
    ),
    layout.stubs(wholeBlocks({ chain, after: (seqs[0] as number) - 1, through: seqs.at(-1) as number })),
  ]);
  const stubs = [
    ...earlier.filter(({ seq }) => blocks.has(blockOf(seq))),
    ...removed.map(({ seq, hash }) => ({ seq, hash: entryOf(hash?.toLowerCase() ?? null) })),
  ];
  await transaction.append({ guard: ALWAYS, inserts: [stubInsert(chain, stubs)] });
  await deleteRows(transaction, dialect, chain, rows);
}

export async function pruneStart(
  transaction: Transaction,
  dialect: Dialect,
  { chain, through }: NonNullable<Change["prune"]>,
): Promise<void> {
  const rest = await readStubs(transaction, dialect, {
    ...wholeBlocks({ chain, after: through - 1, through }),
    after: through,
  });
  await transaction.all(`DELETE FROM ${dialect.table("stubs")} WHERE chain = ? AND block <= ?`, [
    chain,
    blockOf(through),
  ]);
  if (rest.length > 0) await transaction.append({ guard: ALWAYS, inserts: [stubInsert(chain, rest)] });
  await deleteRows(
    transaction,
    dialect,
    chain,
    condition("chain = ? AND seq BETWEEN 1 AND ?", chain, through),
  );
}
