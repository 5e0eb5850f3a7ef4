import { parseInput } from "../base/input.ts";
import type { Forwarder } from "../forward/forwarder.ts";
import type { ForwardOptions } from "../forward/options.ts";
import { type Narrow, startForwarding } from "../forward/start.ts";
import { type Feed, type FeedQuery, feedSchema, readFeed } from "../trail/feed.ts";
import type { Recorder } from "./recorder.ts";
import type { TrailAccess } from "./trail-access.ts";

export interface ForwardingMethods {
  /** Follows the store and sends its records, at least once, until it is stopped or the service closes. */
  forward(options: ForwardOptions): Forwarder;
  /** The records that were stored after a cursor, in the order of storing. It misses none, however late. */
  feed(query?: FeedQuery): Promise<Feed>;
}

/** Starts forwarders that end with the service. */
export function forwardWithin(
  access: TrailAccess,
  recorder: Recorder,
  forwarders: Forwarder[],
): (options: ForwardOptions, narrow?: Narrow) => Forwarder {
  return (options, narrow) => {
    const hooks = { warn: recorder.warn, instruments: recorder.instruments, flush: () => recorder.flush() };
    const forwarder = startForwarding(access.trail("Forwarding"), options, hooks, narrow);
    forwarders.push(forwarder);
    return forwarder;
  };
}

export function forwardingMethods(
  access: TrailAccess,
  recorder: Recorder,
  forwarders: Forwarder[],
): ForwardingMethods {
  const forward = forwardWithin(access, recorder, forwarders);
  return {
    forward: (options) => forward(options),
    async feed(query = {}) {
      const { after, limit, ...filter } = parseInput("feed query", feedSchema, query);
      return readFeed(await access.flushedTrail("feed()"), filter, { after, limit });
    },
  };
}
