import type { JSX } from "preact";
import type { FilterName, TopValue } from "../protocol.ts";
import { changed, go } from "./address.ts";
import { useResource } from "./api.ts";
import { count } from "./format.ts";
import type { Listing } from "./listing.ts";
import { FILTER_LABELS, isOffered } from "./names.ts";
import { Message } from "./notice.tsx";
import { COUNTED, narrowing, valueLabel } from "./search.ts";
import { Link, Text } from "./values.tsx";

const FIELDS = (Object.keys(COUNTED) as FilterName[]).filter(isOffered);

export function TopValues({ listing, chosen }: { listing: Listing; chosen: string | null }): JSX.Element {
  const name = FIELDS.find((one) => one === chosen) ?? "action";
  const { counted, countVersion } = listing;
  const path = counted && `values?${changed(counted, { field: COUNTED[name] })}`;
  const { data, error, isLoading } = useResource<TopValue[]>(path, countVersion);
  const values = isLoading ? [] : (data ?? []);
  return (
    <section class="top" aria-label="Top values">
      <header>
        <h2>Top</h2>
        <select
          aria-label="Count by"
          value={name}
          onChange={({ currentTarget }) => go({ top: currentTarget.value })}
        >
          {FIELDS.map((field) => (
            <option value={field}>{FILTER_LABELS[field]}</option>
          ))}
        </select>
      </header>
      {values.length > 0 ? (
        <ol>
          {values.map((top) => (
            <li>
              <Link
                to={narrowing(name, top)}
                style={{ "--share": `${(100 * top.count) / (values[0]?.count ?? 1)}%` }}
              >
                <span class="grow">
                  <Text value={valueLabel(name, top)} />
                </span>
                <b>{count(top.count)}</b>
              </Link>
            </li>
          ))}
        </ol>
      ) : (
        <div class="blank">
          <Message text={error?.message ?? (isLoading ? "Counting…" : "None of these records has one.")} />
        </div>
      )}
    </section>
  );
}
