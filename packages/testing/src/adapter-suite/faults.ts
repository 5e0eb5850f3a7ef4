import type { StoreSink } from "@sealtrail/core";

type Step = "anchor" | "link" | "final" | "request";
/** Stands in for a commit, and may call the real one. */
export type Fault = <Result>(commit: () => Promise<Result>, records?: string) => Promise<Result>;

export const refuse: Fault = () => Promise.reject(new Error("The disk is gone."));

/** Faults to put between a service and its real store, by the kind of record that a commit holds. */
export class Faults extends Map<Step, Fault> {
  around(sink: StoreSink): StoreSink {
    const openStore: StoreSink["openStore"] = (...settings) => {
      const store = sink.openStore(...settings);
      const commit = store.ledger.commit.bind(store.ledger);
      store.ledger.commit = (batch, ...rest) => {
        const text = this.size > 0 ? JSON.stringify(batch).replaceAll("\\", "") : "";
        const fault = [...this].find(([step]) => new RegExp(`"(?:step|kind)":"${step}"`).test(text))?.[1];
        return fault ? fault(() => commit(batch, ...rest), text) : commit(batch, ...rest);
      };
      return store;
    };
    return Object.assign(Object.create(sink), { openStore });
  }
}
