import { parse } from "csv-parse/sync";
import { redactPayload } from "sealtrail";
import { createTestAudit } from "sealtrail/testing";
import { describe, expect, test } from "vitest";
import { R } from "./fixtures.ts";

const SECRET = "swordfish";
const quoted = (cell, mark) => (cell.includes(mark) ? `"${cell}"` : cell);
const linesOf = (rows, mark = ",") => rows.map((row) => row.map((cell) => quoted(cell, mark)).join(mark));

function expectMasked(value) {
  const stored = JSON.stringify(redactPayload(value));
  expect(stored).not.toContain(SECRET);
  expect(stored).toContain("@example.com");
}

describe.each([
  [
    "Name [displayName] Required",
    "User name [userPrincipalName] Required",
    "Initial password [passwordProfile] Required",
  ],
  ["Name", "Login (AD) [text]", "Password (min. 8) [text]"],
  ["Name", "Email Address", "What password would you like to use?"],
  ["Name", "Email", "User's password"],
  ["Name", "Email", "Password:"],
  ["Name (last, first)", "Email", "Password"],
  ["Name", "Email", "Password (8+ letters, one digit)"],
])("under the header %j, %j, %j", (...header) => {
  const rows = [header, ["Ann", "ann@example.com", SECRET], ["Bob", "bob@example.com", SECRET]];

  test.each([",", ";", "\t"])("text and lines with %j are masked as rows are", (mark) => {
    const lines = linesOf(rows, mark);
    for (const table of [lines, ["version:v1.0", ...lines]]) {
      expectMasked(table);
      expectMasked(table.join("\r\n"));
    }
    expectMasked({ header: lines[0], lines: lines.slice(1) });
    expectMasked(rows);
  });
});

describe.each([
  ["at the top", []],
  ["below a title", [["Staff"]]],
  [
    "below another table",
    [
      ["id", "city", "floor"],
      ["1", "Oslo", "2"],
    ],
  ],
])("rows that are objects around their cells, with a header %s", (_, above) => {
  const rows = [
    ...above,
    ["email", "password", "role"],
    ["ann@example.com", SECRET, "admin"],
    ["bob@example.com", SECRET, "guest"],
  ];
  const text = linesOf(rows).join("\n");

  test.each(
    Object.entries({
      "exceljs's numbered rows": rows.map((cells, at) => ({ row: at + 1, values: [undefined, ...cells] })),
      "Papa Parse's steps": rows.map((data) => ({ data, errors: [] })),
      "csv-parse's raw records": parse(text, { raw: true, relax_column_count: true }),
      "numbered lines": linesOf(rows).map((line, at) => ({ number: at + 1, line })),
    }),
  )("%s", (_, value) => expectMasked({ import: value }));
});

describe("a row that is quoted apart from its table", () => {
  const headers = ["email", "password", "role"];
  const row = ["ann@example.com", SECRET, "admin"];

  test.each([
    { header: headers.join(), line: row.join() },
    { headers, raw: row.join() },
    { headers, errors: [{ line: 2, row }] },
    { headers, errors: [{ number: 2, line: row.join() }] },
    { headers, rejected: [{ reason: "Too few cells", record: row.slice(0, 2) }] },
    { headers, error: { values: row } },
    { failed: parse(linesOf([headers, row]).join("\n"), { columns: true, raw: true }).slice(-1) },
  ])("%j", expectMasked);

  test.each([[["password"]], [["password", "role"]], [["password", "role", "email"]], [["method", "role"]]])(
    "is masked by its table's header, beside a list of its faulty fields: %j",
    (fields) => {
      for (const name of ["rows", "errors"])
        for (const quote of [{ row }, { line: row.join() }])
          expect(JSON.stringify(redactPayload({ headers, [name]: [{ fields, ...quote }] }))).not.toContain(
            SECRET,
          );
    },
  );

  test("is masked in a diff", async () => {
    const audit = createTestAudit();
    const state = (secret) => ({ headers, errors: [{ row: row.with(1, secret) }] });
    await audit.service.log({ action: "saved", before: state("marlin"), after: state(SECRET) });
    await audit.expectNoLeak(SECRET);
  });
});

test("a row's own statement counts before its table's header", () => {
  const rows = (secret) => [
    { sql: "INSERT INTO users (name, password) VALUES ($1, $2)", params: ["ann", secret] },
  ];
  const columns = ["method", "note"];
  expect(redactPayload({ columns, rows: rows(SECRET) })).toEqual({ columns, rows: rows(R) });
});

test.each([
  { fields: [{ name: "role", values: ["admin", "guest"] }, { name: "password" }] },
  { columns: ["email", "password", "role"], filters: [{ column: "role", values: ["admin", "guest"] }] },
  {
    series: [
      { label: "Monday", data: [1, 2] },
      { label: "Tuesday", data: [3, 4] },
    ],
  },
  { properties: { password: { type: "string", format: "password", minLength: 8 } } },
  { log: "2026-01-01,user,Asked for a new password by phone\n2026-01-02,admin,Closed the ticket\n" },
  { log: "INFO|user|Asked for a new password by phone\nINFO|admin|Closed the ticket\n" },
])("nothing is masked in %j", (value) => expect(redactPayload(value)).toEqual(value));
