import type { Outcome } from "../record/record.ts";

type Attributes = Record<string, string | boolean>;
type Description = { description: string; unit: string };
type Observer = (result: { observe(value: number, attributes?: Attributes): void }) => void;

interface Counter {
  add(value: number, attributes?: Attributes): void;
}

interface Gauge {
  addCallback(callback: Observer): void;
  removeCallback(callback: Observer): void;
}

/** The part of OpenTelemetry's `MeterProvider` that is used. */
export interface MeterProvider {
  getMeter(name: string): {
    createCounter(name: string, options: Description): Counter;
    createHistogram(name: string, options: Description & { advice: object }): { record(value: number): void };
    createObservableGauge(name: string, options: Description): Gauge;
  };
}

export interface Readings {
  /** Tells apart the gauges of services that share a provider. */
  instance: string;
  health(): {
    queued: number;
    spooled: number;
    unclaimed?: number;
    refused?: number;
    gate?: { capacity: number; used: number };
  };
}

// Where every 1.x copy of @opentelemetry/api keeps the global provider. Reading it here spares apps that
// have no metrics the package and its load time.
const OTEL_REGISTRY = Symbol.for("opentelemetry.js.api.1");

function globalProvider(): MeterProvider | undefined {
  return (globalThis as Record<symbol, { metrics?: MeterProvider } | undefined>)[OTEL_REGISTRY]?.metrics;
}

interface Bound {
  recorded: Counter;
  excluded: Counter;
  failures: Counter;
  dropped: Counter;
  rejected: Counter;
  duration: { record(value: number): void };
  unbind(): void;
}

/** The service's OpenTelemetry instruments. They follow the global provider, whenever it is registered. */
export class Instruments {
  /** Records that each forwarder has yet to deliver, by its name. */
  readonly forwardLag: Map<string, number> = new Map();
  readonly #given: MeterProvider | undefined;
  readonly #readings: Readings;
  #provider: MeterProvider | undefined;
  #bound: Bound | undefined;
  #isClosed: boolean = false;

  constructor(given: MeterProvider | undefined, readings: Readings) {
    this.#given = given;
    this.#readings = readings;
    this.#current();
  }

  /** False while there is no provider, so that callers can skip taking measurements. */
  get isActive(): boolean {
    return this.#current() !== undefined;
  }

  /** Picks up a provider that was registered late, for a service that counts no requests. */
  follow(): void {
    this.#current();
  }

  requestRecorded(outcome: Outcome): void {
    this.#current()?.recorded.add(1, { outcome, sampled: true });
  }

  requestUnsampled(): void {
    this.#current()?.recorded.add(1, { outcome: "skipped", sampled: false });
  }

  requestExcluded(): void {
    this.#current()?.excluded.add(1);
  }

  middlewareTook(milliseconds: number): void {
    this.#current()?.duration.record(milliseconds);
  }

  sinkFailed(): void {
    this.#current()?.failures.add(1);
  }

  recordsDropped(records: number): void {
    this.#current()?.dropped.add(records);
  }

  forwardSkipped(name: string, reason: string, records: number): void {
    this.#current()?.rejected.add(records, { name, reason });
  }

  close(): void {
    this.#isClosed = true;
    this.#bound?.unbind();
  }

  #current(): Bound | undefined {
    const provider = this.#given ?? globalProvider();
    if (provider !== this.#provider && !this.#isClosed) {
      this.#bound?.unbind();
      this.#provider = provider;
      this.#bound = provider && this.#bind(provider);
    }
    return this.#bound;
  }

  #bind(provider: MeterProvider): Bound {
    const meter = provider.getMeter("sealtrail");
    const unbinders: (() => void)[] = [];
    const counter = (name: string, unit: string, description: string): Counter =>
      meter.createCounter(`audit.${name}`, { description, unit });
    const gauge = (name: string, description: string, observer: Observer): void => {
      const instrument = meter.createObservableGauge(`audit.${name}`, { description, unit: "{record}" });
      instrument.addCallback(observer);
      unbinders.push(() => instrument.removeCallback(observer));
    };
    const { instance, health } = this.#readings;
    const healthGauge = (
      name: string,
      description: string,
      read: (now: ReturnType<typeof health>) => number | undefined,
    ): void =>
      gauge(name, description, (result) => {
        const value = read(health());
        if (value !== undefined && Number.isFinite(value)) result.observe(value, { instance });
      });
    // A counter whose first sample is its first rise shows no increase, and its alert would not fire.
    const fromZero = (instrument: Counter): Counter => {
      instrument.add(0);
      return instrument;
    };

    healthGauge("queue_depth", "Records that wait to be stored", (now) => now.queued + now.spooled);
    healthGauge("records_unclaimed", "Records on disk that nobody will deliver", (now) => now.unclaimed ?? 0);
    healthGauge(
      "records_refused",
      "Records that a sink refused, set aside on disk",
      (now) => now.refused ?? 0,
    );
    healthGauge("gate_capacity", "The declared capacity for executions", (now) => now.gate?.capacity);
    healthGauge("gate_capacity_used", "Executions that the store holds", (now) => now.gate?.used);
    gauge("forward_lag", "Records that a forwarder has yet to deliver", (result) => {
      for (const [name, lag] of this.forwardLag) result.observe(lag, { name });
    });
    return {
      recorded: counter("requests_recorded_total", "{request}", "Requests that reached the sampler"),
      excluded: counter("requests_excluded_total", "{request}", "Requests that were excluded"),
      failures: fromZero(counter("sink_failures_total", "{attempt}", "Commits that failed or timed out")),
      dropped: fromZero(counter("records_dropped_total", "{record}", "Records that will never be stored")),
      rejected: counter("forward_skipped_total", "{record}", "Records that a forwarder could not deliver"),
      duration: meter.createHistogram("audit.middleware_duration_ms", {
        description: "Time that the middleware itself spent on a request",
        unit: "ms",
        advice: { explicitBucketBoundaries: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10] },
      }),
      unbind(): void {
        for (const unbind of unbinders) unbind();
      },
    };
  }
}
