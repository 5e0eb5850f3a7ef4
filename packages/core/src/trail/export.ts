import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { EXPORT_FORMATS, type ExportFormat, loadEncoder } from "../encode/formats.ts";
import { type EncodedPage, shownRecords } from "../encode/jobs.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import type { Checkpoint } from "../format/checkpoint.ts";
import { type Filter, filterShape, refusingUndefined, SCOPING_FILTERS } from "../ports/filter.ts";
import type { ChainRange } from "../ports/reader.ts";
import { KINDS } from "../record/record.ts";
import type { OneOrMore } from "../verify/checkpoints.ts";
import { encodePages } from "./encode-pages.ts";
import { type ProofRequest, proofPages } from "./export-proof.ts";
import { filtersOf, findExtras, selectedPages } from "./export-selection.ts";
import type { Trail } from "./trail.ts";
import { rangeOf } from "./verify-store.ts";

interface ExportSettings {
  /** Default: `ndjson`. */
  format?: ExportFormat;
  /** Adds a checkpoint and a signed statement, so that the public key alone verifies the records. */
  proof?: boolean;
  /** For a proof: earlier checkpoints, against which it then shows that nothing was rewritten. */
  checkpoints?: OneOrMore<Checkpoint | string>;
  signal?: AbortSignal;
}

/** Unlike in a query, `kind` defaults to all. */
export interface ExportOptions extends ExportSettings, Filter {}

export const exportSchema = refusingUndefined(
  SCOPING_FILTERS,
  z.strictObject({
    ...filterShape,
    format: z.optional(z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[])),
    proof: z.optional(z.boolean()),
    checkpoints: z.optional(z.custom<OneOrMore<Checkpoint | string>>()),
    signal: z.optional(z.instanceof(AbortSignal)),
  }),
);

export interface ExportRequest extends ExportSettings, Partial<ProofRequest> {
  /** Hears the number of records so far. */
  onProgress?(records: number): void;
}

/** The control chain comes first, and again last for what was erased or removed while the rest was read. */
async function* wholePages(
  { reader }: Trail,
  ranges: ChainRange[],
  format: ExportFormat,
  signal?: AbortSignal,
): AsyncGenerator<EncodedPage> {
  const isControl = ({ chain }: { chain: string }): boolean => chain === CONTROL_CHAIN;
  const control = ranges.find(isControl);
  if (control) yield* encodePages(reader, control, format, signal);
  for (const range of ranges) if (range !== control) yield* encodePages(reader, range, format, signal);
  const later = (await reader.chains()).find(isControl);
  if (later)
    yield* encodePages(
      reader,
      { ...rangeOf(later), ...(control && { after: control.through }) },
      format,
      signal,
    );
}

async function* exportPages(trail: Trail, request: ExportRequest): AsyncGenerator<EncodedPage> {
  const { reader } = trail;
  const { format = "ndjson", proof, signal } = request;
  const selection = { ...request.selection, kind: request.selection?.kind ?? [...KINDS] };
  signal?.throwIfAborted();
  if (proof && format !== "ndjson") throw invalidInput(`A proof is NDJSON, and cannot be ${format}.`);
  if (proof) return yield* proofPages(trail, { ...request, selection });
  if (request.subject || [request.checkpoints ?? []].flat().length > 0)
    throw invalidInput("Only a proof export takes checkpoints or a subject.");

  // A store that cannot be read gives no header.
  const ranges = (await reader.chains()).map(rangeOf);
  const { header, encode } = await loadEncoder(format);
  yield { bytes: Buffer.from(header), count: 0 };
  const isWhole =
    filtersOf(selection).length === 0 &&
    !selection.named_only &&
    !selection.hidden &&
    KINDS.every((kind) => selection.kind.includes(kind));
  if (isWhole) return yield* wholePages(trail, ranges, format, signal);
  const extras = await findExtras(reader, ranges, [selection], signal);
  for (const range of ranges) {
    const { chain } = range;
    if (!extras.has(chain)) yield* encodePages(reader, { ...range, selection }, format, signal);
    else {
      for await (const page of selectedPages(reader, { ...range, selection }, extras, signal)) {
        const records = shownRecords(
          { chain, entries: page.map(({ entry }) => entry), stubs: [] },
          selection,
        );
        yield { bytes: Buffer.from(encode(records)), count: records.length };
      }
    }
  }
}

/** Nothing is read until the stream is, and nothing is held in the store between two reads. */
export function exportStream(
  trail: Trail | Promise<Trail>,
  request: ExportRequest = {},
): ReadableStream<Uint8Array> {
  let pages: AsyncGenerator<EncodedPage>;
  let count = 0;
  return new ReadableStream(
    {
      async start() {
        pages = exportPages(await trail, request);
      },
      async pull(controller) {
        for (let page = await pages.next(); !page.done; page = await pages.next()) {
          count += page.value.count;
          request.onProgress?.(count);
          if (page.value.bytes.length > 0) return controller.enqueue(page.value.bytes);
        }
        controller.close();
      },
      cancel: async () => void (await pages?.return(undefined)),
    },
    { highWaterMark: 0 },
  );
}
