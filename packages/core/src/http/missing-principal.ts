import { accessOf } from "../policy/outcome.ts";
import type { RequestFacts } from "./request-record.ts";

const WRITES_IN_A_ROW = 5;
const CREDENTIALS = ["authorization", "cookie", "x-api-key"];

/** Tells the app when the default readers seem not to know its authentication. */
export class MissingPrincipalWarning {
  readonly #warn: () => void;
  #count: number = 0;

  constructor(warn: (message: string) => void, example: string = "{ principal: (context) => … }") {
    const message =
      "Writes that carry credentials keep succeeding with no principal, so their records do not say who " +
      `acted. Say where your app keeps its user, as in: ${example}`;
    this.#warn = () => warn(message);
  }

  note({ method, outcome, origin, exchange }: RequestFacts): void {
    if (this.#count === WRITES_IN_A_ROW || outcome !== "success" || accessOf(method) === "read") return;
    if (origin.actor.principal_id !== undefined) this.#count = 0;
    else if (CREDENTIALS.some((name) => exchange.header(name)) && ++this.#count === WRITES_IN_A_ROW)
      this.#warn();
  }
}
