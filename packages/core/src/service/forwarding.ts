import { type Forwarder, startForwarding } from "../forward/forwarder.ts";
import type { ForwardOptions } from "../forward/options.ts";
import type { Recorder } from "./recorder.ts";
import type { TrailAccess } from "./trail-access.ts";

export interface ForwardingMethods {
  /** Follows the store and posts its records, at least once, until it is stopped or the service closes. */
  forward(options: ForwardOptions): Forwarder;
}

export function forwardingMethods(
  { trail: trailFor }: TrailAccess,
  recorder: Recorder,
  forwarders: Forwarder[],
): ForwardingMethods {
  return {
    forward(forwardOptions) {
      const forwarder = startForwarding(trailFor("Forwarding"), forwardOptions, {
        warn: recorder.warn,
        instruments: recorder.instruments,
        flush: () => recorder.flush(),
      });
      forwarders.push(forwarder);
      return forwarder;
    },
  };
}
