import { invalidInput } from "../base/errors.ts";
import { DOCUMENTS, type JsonFormat, NDJSON_TYPE, toLines } from "../encode/formats.ts";
import { toOtlpRequest } from "../encode/otlp.ts";
import { toNdjson } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import type { ForwardSettings } from "./options.ts";

const JSON_TYPE = "application/json";
/** Datadog answers 202 to what is over 18 hours old, and drops it. The hour is for clocks and retries. */
const DATADOG_MAX_AGE_MS = 17 * 3_600_000;

/** How one kind of receiver wants a batch. */
export interface Protocol {
  url: URL;
  contentType: string;
  encode(records: readonly AuditRecord[]): string;
  /** What the receiver is known to take at most. */
  limits?: { records: number; bytes: number };
  /** For `_bulk`: what to create before the first batch. */
  index?: { url: URL; settings: object };
}

export function invalidForward(fault: string): Error {
  return invalidInput(`Invalid forward options. ${fault}`);
}

function withDefaultPath(url: URL, path: string): URL {
  if (url.pathname === "/") url.pathname = path;
  return url;
}

function bulk(url: URL, format: JsonFormat = "ecs"): Protocol {
  if (format === "ndjson")
    throw invalidForward("format: use ecs or ocsf. In ndjson, callers' data would shape the index.");
  const indexUrl = new URL(url.origin);
  indexUrl.pathname = url.pathname.replace(/\/(_bulk\/?)?$/, "");
  if (indexUrl.pathname === "/")
    throw invalidForward("url: name the index, as in https://search.example:9200/audit.");
  url.pathname = `${indexUrl.pathname}/_bulk`;
  url.searchParams.set("filter_path", "items.*.status");
  // Left to itself, an index takes a field whose first value looks like a date for one, and refuses other values.
  const time = format === "ecs" ? { "@timestamp": { type: "date" } } : { time: { type: "date" } };
  return {
    url,
    contentType: NDJSON_TYPE,
    index: { url: indexUrl, settings: { mappings: { date_detection: false, properties: time } } },
    // `create` with the record's id stores a repeat once, and is the only action that a data stream takes.
    encode: (records) =>
      toNdjson(records.flatMap((record) => [{ create: { _id: record.id } }, DOCUMENTS[format](record)])),
  };
}

function splunk(url: URL, format: JsonFormat = "ndjson"): Protocol {
  const envelope = (record: AuditRecord): object => ({
    time: Date.parse(record.time) / 1000,
    source: "sealtrail",
    sourcetype: `sealtrail:${format}`,
    event: DOCUMENTS[format](record),
  });
  return {
    url: withDefaultPath(url, "/services/collector/event"),
    contentType: JSON_TYPE,
    encode: (records) => toNdjson(records.map(envelope)),
  };
}

function datadog(url: URL, format: JsonFormat = "ecs"): Protocol {
  const envelope = (record: AuditRecord): object => {
    const time = Date.parse(record.time);
    return {
      ddsource: "sealtrail",
      service: record.instance_id,
      status: record.severity,
      message: record.action,
      // Without a timestamp, an old record is kept under the time of its arrival.
      timestamp: Date.now() - time < DATADOG_MAX_AGE_MS ? time : undefined,
      // Nested, because Datadog gives names such as `status` and `@timestamp` a meaning at the top.
      audit: DOCUMENTS[format](record),
    };
  };
  return {
    url: withDefaultPath(url, "/api/v2/logs"),
    contentType: JSON_TYPE,
    limits: { records: 1000, bytes: 5_000_000 },
    encode: (records) => JSON.stringify(records.map(envelope)),
  };
}

function jsonArray(url: URL, format: JsonFormat = "ndjson"): Protocol {
  return { url, contentType: JSON_TYPE, encode: (records) => JSON.stringify(records.map(DOCUMENTS[format])) };
}

function lines(url: URL, format: JsonFormat = "ndjson"): Protocol {
  return { url, contentType: NDJSON_TYPE, encode: (records) => toLines(format, records) };
}

const PROTOCOLS = { elasticsearch: bulk, opensearch: bulk, splunk, datadog, "json-array": jsonArray };

export function protocolOf({ url, receiver, format }: ForwardSettings): Protocol {
  if (format !== "otlp") return (receiver ? PROTOCOLS[receiver] : lines)(new URL(url), format);
  if (receiver) throw invalidForward("format: otlp is a protocol of its own, so leave `receiver` out.");
  return {
    url: withDefaultPath(new URL(url), "/v1/logs"),
    contentType: JSON_TYPE,
    encode: (records) => JSON.stringify(toOtlpRequest(records)),
  };
}
