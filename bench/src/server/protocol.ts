import type { Place } from "../stores/place.ts";
import type { Shape } from "../suites.ts";
import type { Framework, Variant } from "../variants.ts";

/** A server's one argument, as JSON. */
export interface ServerConfig {
  framework: Framework;
  variant: Variant;
  shape: Shape;
  place: Place;
}

export interface Usage {
  cpuMicros: number;
  /** Absent where neither Node nor the system reports a thread's CPU time. */
  loopCpuMicros?: number;
  rssBytes: number;
  dropped: number;
}

/** Each is answered with the `Usage` once it is done. */
export type Command = "usage" | "flush" | "close";

export type ServerMessage = { id: "listening"; port: number } | { id: number; usage: Usage };
