import type { Keyring } from "../format/keys.ts";
import { NO_HASH } from "../format/merkle.ts";
import type { ControlRecord } from "../record/control.ts";
import type { Trail } from "./trail.ts";
import { retiredBy } from "./verify-store.ts";

const BLOCKS_PER_VALUE = 256;
const HASH_BYTES = 32;

/** How far a signer has checked a chain. */
export interface TreeState {
  first_seq: number;
  seq: number;
  hash: string;
  subtrees: string[];
}

/**
 * What signers keep in the state table: how far each chain is checked, and the roots of its blocks of 64 records.
 * Each value has a mac. One that fails it is passed over, and worked out again.
 */
export class TreeCache {
  readonly #trail: Trail;
  readonly #keys: Keyring;
  readonly #retired: ReadonlySet<string>;
  /** An acknowledgement can change a tree, so no value outlasts one. */
  readonly #epoch: string;

  constructor(trail: Trail, storeId: string, control: readonly ControlRecord[]) {
    this.#trail = trail;
    this.#keys = trail.keys();
    this.#retired = retiredBy(control);
    this.#epoch = `${storeId} ${control.findLast(({ action }) => action === "audit.acknowledged")?.id}`;
  }

  async state(chain: string): Promise<TreeState | undefined> {
    const text = await this.#read(`tree/head/${chain}/`);
    return text === undefined ? undefined : JSON.parse(text);
  }

  /** Looks up the root of a block, by its index in the tree that starts at `firstSeq`. */
  blocks(chain: string, firstSeq: number): (index: number) => Promise<string | undefined> {
    const values = new Map<number, Buffer>();
    return async (index) => {
      const group = Math.floor(index / BLOCKS_PER_VALUE);
      const roots = values.get(group) ?? (await this.#group(groupName(chain, firstSeq, group)));
      values.set(group, roots);
      const start = (index % BLOCKS_PER_VALUE) * HASH_BYTES;
      const root = roots.toString("hex", start, start + HASH_BYTES);
      return root === NO_HASH ? undefined : root;
    };
  }

  /** `firstBlock` is the first that is not pruned. A store that cannot be written only costs the next signer time. */
  async save(
    chain: string,
    state: TreeState,
    blocks: ReadonlyMap<number, string>,
    firstBlock: number,
  ): Promise<void> {
    const groups = new Map<string, Buffer>();
    for (const [index, root] of blocks) {
      const name = groupName(chain, state.first_seq, Math.floor(index / BLOCKS_PER_VALUE));
      const roots = groups.get(name) ?? (await this.#group(name));
      roots.write(root, (index % BLOCKS_PER_VALUE) * HASH_BYTES, "hex");
      groups.set(name, roots);
    }
    const values: Record<string, string | null> = {};
    const put = (name: string, text: string): void => {
      values[name] = `${this.#keys.current.recordMac(this.#message(name, text))} ${text}`;
    };
    for (const [name, roots] of groups) put(name, roots.toString("base64"));
    for (let group = Math.floor(firstBlock / BLOCKS_PER_VALUE) - 1; group >= 0; group--) {
      const name = groupName(chain, state.first_seq, group);
      if (!(await this.#trail.reader.state(name)).has(name)) break;
      values[name] = null;
    }
    put(`tree/head/${chain}/`, JSON.stringify(state));
    await this.#trail.ledger.saveState(values).catch(() => {});
  }

  async #group(name: string): Promise<Buffer> {
    const text = await this.#read(name);
    return text === undefined ? Buffer.alloc(BLOCKS_PER_VALUE * HASH_BYTES) : Buffer.from(text, "base64");
  }

  async #read(name: string): Promise<string | undefined> {
    const value = String((await this.#trail.reader.state(name)).get(name));
    const text = value.slice(2 * HASH_BYTES + 1);
    const keys = this.#keys.all.filter(({ id }) => !this.#retired.has(id));
    return keys.some((key) => value.startsWith(key.recordMac(this.#message(name, text)))) ? text : undefined;
  }

  #message(name: string, text: string): string {
    return `sealtrail/2/tree\n${JSON.stringify([this.#epoch, name])}\n${text}`;
  }
}

function groupName(chain: string, firstSeq: number, group: number): string {
  return `tree/blocks/${chain}/${firstSeq}/${group}/`;
}
