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
  "exceljs's values": (lines) => [undefined, ...lines.map((line) => [undefined, ...cellsOf(line)])],
  "CSV padded with commas": (lines) =>
    lines.map((line) => Object.assign(Array(4), cellsOf(line)).join()).join("\n"),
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
  ])("a row of data starts none: %s", (text) =>
    expect(JSON.stringify(redactPayload(table(text)))).not.toContain(R),
  );
});

test("a first row of data starts none", () => {
  for (const text of [
    "id,product,price\n1,Cookie,2\n2,Cake,5",
    "sku,product,price\n1,Cookie,2.50\n2,Muffin,3.00",
    "product,qty\nPin,20\nBolt,40",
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

test.each([
  [
    [
      { Staff: "Name", __EMPTY: "Password" },
      { Staff: "Ann", __EMPTY: "§" },
    ],
  ],
  [
    [
      { Staff: "Name", "": "Email", _1: "Password" },
      { Staff: "Ann", "": "ann@example.com", _1: "§" },
    ],
  ],
  [
    [
      { SKU: "A1", Item: "Desk", Price: 3 },
      { SKU: "Name", Item: "Email", Price: "Password" },
      { SKU: "Ann", Price: "§" },
    ],
  ],
  [
    [
      { Server: "Host", __EMPTY: "db1" },
      { Server: "Password", __EMPTY: "§" },
    ],
  ],
  [[null, [null, "Dept", "Password"], [null, "ops", "§"]]],
  [
    [
      [null, "Env", "dev", "stage", "prod"],
      [null, "Host", "h1", "h2", "h3"],
      [null, "Password", "§", "§", "§"],
    ],
  ],
  [
    [
      ["Name", { richText: [{ text: "Password" }, { text: " *" }] }],
      ["Ann", "§"],
    ],
  ],
  [["Server details,", "Host,db1", "User,admin", "Password,§"]],
  ["Name,Email,Password\r\nSales\r\nAnn,ann@example.com,§\r\nSupport\r\nBob,bob@example.com,§"],
])("a sheet as a library gives it is masked: %j", (sheet) => {
  const filled = (secret) => JSON.parse(JSON.stringify(sheet).replaceAll("§", secret));
  expect(redactPayload(filled("swordfish"))).toEqual(filled(R));
});

test.each([
  ["SKU,Item,Price\nA1,Brownie,$3\nA2,Cookie,$2\nA3,Muffin,$4"],
  ["Item,Category\nSticker,Merch\nEnamel Pin,Merch\nMug,Kitchen"],
  [
    [
      ["SET", "user:1", "Ann"],
      ["GET", "token"],
      ["INCR", "visits"],
    ],
  ],
  [
    ["Resource,Admin,Viewer", "Users,write,none", "API keys,write,none", "Billing,write,none"].map((line) => [
      null,
      ...cellsOf(line),
    ]),
  ],
  [
    [
      { field: "email", requestId: "req123abc" },
      { field: "password", requestId: "req456def" },
      { field: "city" },
    ],
  ],
  [
    [
      { name: "password", label: "Password" },
      { name: "city", label: "City" },
    ],
  ],
])("nothing is masked in %j", (value) => expect(redactPayload(value)).toEqual(value));

test("past 256 secret keys, every field of a row is masked", () => {
  const headers = Array.from({ length: 300 }, (_, at) => ({ [`_${at}`]: "Password" }));
  expect(redactPayload([...headers, { _299: "swordfish", note: "x" }]).at(-1)).toEqual({ _299: R, note: R });
});

describe.each(["\n", "\r\n"])("a CSV text with %j, split into lines inside a quoted cell", (lineBreak) => {
  test.each([
    ["before the secret", 'name,note,password|ann,"one|two",swordfish|bob,x,swordfish'],
    ["of many lines", 'name,note,password|ann,"one, ""two""||three|",swordfish|bob,x,swordfish'],
    ["twice in a row", 'name,note,city,password|ann,"one|two","three|four",swordfish'],
    ["that is the secret", 'name,private_key,city|ann,"swordfish|swordfish|swordfish",Oslo'],
    ["beside a secret's label", 'name,value|password,"swordfish|swordfish"|city,Oslo'],
    ["that a stray quote opens", 'name,password,note|ann,swordfish,"one|bob,swordfish,x'],
  ])("%s", (_, table) => {
    const lines = table.replaceAll("|", lineBreak).split("\n");
    for (const value of [lines, { lines }, { ...lines }]) {
      const stored = JSON.stringify(redactPayload(value));
      expect(stored).not.toContain("swordfish");
      expect(stored).toMatch(/ann|Oslo/);
    }
  });
});
