import assert from "node:assert/strict";
import { millisecondsOf } from "./protocol.ts";

/** The page's own calls: the rows, and then the chart and the top values as of the newest row. */
export function timeFirstScreen(
  base: string,
  headers: Record<string, string>,
  filters: string = "",
): Promise<number> {
  const ask = async (path: string): Promise<string> => {
    const response = await fetch(`${base}/${path}`, { headers });
    const text = await response.text();
    assert.equal(response.status, 200, text);
    return text;
  };
  return millisecondsOf(async () => {
    await ask("");
    const [newest] = JSON.parse(await ask(`api/records?${filters}`)).records;
    assert.ok(newest, "The screen is empty.");
    const counted = new URLSearchParams(filters);
    counted.set("as_of", String(Date.parse(newest.time) + 1));
    await Promise.all([ask(`api/activity?${counted}`), ask(`api/values?${counted}&field=action`)]);
  });
}
