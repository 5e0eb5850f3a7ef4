export const OUTCOMES = ["success", "failure", "denied", "aborted"] as const;

export type Outcome = (typeof OUTCOMES)[number];

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Who really acted for the principal, as a support agent or an API key does. */
export interface Via {
  id: string;
  type?: string;
  name?: string;
}
