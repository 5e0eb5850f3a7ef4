import { redactPayload } from "sealtrail";
import { createTestAudit } from "sealtrail/testing";
import { describe, expect, test } from "vitest";
import { R } from "./fixtures.ts";

const cellsOf = (line) => (line ? line.split(",").map((cell) => (/^\d+$/.test(cell) ? +cell : cell)) : []);
const lettered = (cells) => Object.fromEntries(cells.map((cell, at) => ["ABC"[at], cell]));

/** Each takes a table's lines. */
const FORMS = {
  text: (lines) => lines.join("\r\n"),
  lines: (lines) => lines,
  rows: (lines) => lines.map(cellsOf),
  "lettered rows": (lines) => lines.map((line) => lettered(cellsOf(line))),
  "numbered rows": (lines) => ({ ...lines.map(cellsOf) }),
  "rows beside their columns": ([header, ...lines]) => ({
    columns: cellsOf(header),
    rows: lines.map(cellsOf),
  }),
};

describe.each(Object.entries(FORMS))("in %s", (_, form) => {
  const table = (text, secret = "") => form(text.replaceAll("§", secret).split("/"));

  test.each([
    "id,name/1,a//dept,password/ops,§",
    "id,name/1,a/user,password/a,§/b,§",
    "id,name/1,a/password,user/§,a",
    "id,name/1,a/dept,password/ops,§",
    "id,name/1,a/dept,db_secret/ops,§",
    "id,name/1,a/dept,Admin password/ops,§",
    "id,name/1,a/dept,API key (live)/ops,§",
    "id,name/1,a/dept,password confirmation/ops,§",
    "id,name/1,a/agence,Mot de passe/nord,§",
    "id,name/1,a/dept,pwd/ops,§",
    "id,name/1,a/user,site,password/a,b,§",
    "id,name,city/1,a,Oslo/dept,password,2026/ops,§,12",
    "user,method/ann,sso/dept,password/ops,§",
    "Exported by,Kim//user,role,password/a,admin,§",
  ])("a second table's secrets are masked: %s", (text) => {
    for (const secret of ["swordfish", "hunter2"]) {
      const stored = JSON.stringify(redactPayload(table(text, secret)));
      expect(stored).not.toContain(secret);
      expect(stored).toContain(R);
    }
  });

  test.each([
    "user,subject,day/cy,Refund,Friday/ann,Forgot password,Monday/bob,Invoice,Tuesday",
    "id,product,price/1,Tea,1/2,Cookie,2/3,Cake,5",
    "user,method,result/ann,password,ok/bob,sso,failed",
    "user,method,result/cy,sso,ok/ann,password,failed/bob,Magic link,ok",
    "user,reason,day/cy,refund,Friday/ann,password_reset,Monday/bob,invoice,Tuesday",
    "id,kind,tries/1,card,1/2,Cookie,3/3,badge,1",
  ])("a row of data starts none: %s", (text) => expect(redactPayload(table(text))).toEqual(table(text)));
});

test("a first row of data starts none", () => {
  for (const text of [
    "id,product,price\n1,Cookie,2\n2,Cake,5",
    "user,subject\nann,Forgot password\nbob,Invoice",
  ])
    expect(redactPayload(text)).toBe(text);
});

test("a list of names and values has no second table", () => {
  const pairs = (secret) => [
    ["client", "web"],
    ["grant_type", "password"],
    ["password", secret],
    ["scope", "read"],
  ];
  expect(redactPayload(pairs("swordfish"))).toEqual(pairs(R));
});

test("a changed cell far below a second header is masked in a diff", async () => {
  const audit = createTestAudit();
  const sheet = (secret) => [
    ["id", "name"],
    ...Array.from({ length: 200 }, (_, id) => [id, "a"]),
    ["dept", "password"],
    ...Array(200).fill(["ops", "marlin"]),
    ["ops", secret],
  ];
  await audit.service.log({ action: "saved", before: sheet("swordfish"), after: sheet("barracuda") });
  expect((await audit.expectOne({ action: "saved" })).details.after["[402]"]).toEqual(["ops", R]);
  await audit.expectNoLeak("swordfish");
});
