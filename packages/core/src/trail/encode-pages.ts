import { type ExportFormat, loadEncoder } from "../encode/formats.ts";
import { type EncodedPage, shownRecords } from "../encode/jobs.ts";
import type { ScanRequest, StoreReader } from "../ports/reader.ts";
import { scanPages } from "./pages.ts";

/** A range of a chain in a format, without the selection's hidden fields and without the format's header. */
export async function* encodePages(
  reader: StoreReader,
  request: Omit<ScanRequest, "limit">,
  format: ExportFormat,
  signal?: AbortSignal,
): AsyncGenerator<EncodedPage> {
  const hidden = request.selection?.hidden;
  if (format !== "csv") {
    const job = { name: "encode", settings: { format, hidden } } as const;
    for await (const { result } of scanPages(reader, request, job, signal)) yield result;
    return;
  }
  // A job cannot wait for a library to load, so this thread writes CSV.
  const { encode } = await loadEncoder(format);
  for await (const { result } of scanPages(reader, request, { name: "entries" }, signal))
    yield { bytes: Buffer.from(encode(shownRecords(result, { hidden }))), count: result.entries.length };
}
