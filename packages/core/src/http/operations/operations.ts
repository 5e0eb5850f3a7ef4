import type { Outcome } from "../../record/record.ts";

interface OpenOperation {
  abandon(): void;
}

/** The operations beneath one request. */
export class Operations {
  /** Whether any has met a gate, which has the request recorded whatever sampling says. */
  hasGated: boolean = false;
  /** The actions of those that have begun. */
  readonly actions: Set<string> = new Set();
  readonly #open: Set<OpenOperation> = new Set();
  readonly #outcomes: Set<Outcome> = new Set();

  /** What they make of the request: `success` unless all have ended, and none succeeded. */
  get outcome(): Outcome {
    if (this.#open.size > 0 || this.#outcomes.has("success")) return "success";
    return this.#outcomes.size === 1 ? ([...this.#outcomes][0] as Outcome) : "failure";
  }

  began(operation: OpenOperation, action: string): void {
    this.actions.add(action);
    this.#open.add(operation);
  }

  isOpen(operation: OpenOperation): boolean {
    return this.#open.has(operation);
  }

  ended(operation: OpenOperation, outcome: Outcome): void {
    this.#open.delete(operation);
    this.#outcomes.add(outcome);
  }

  /** The request is final, so those that have not ended are recorded now. */
  abandon(): void {
    for (const operation of this.#open) operation.abandon();
  }
}
