// Pairs of shapes that read alike, of which one holds a secret. The cases are model-labelled, and § stands for it.
import { redactPayload } from "sealtrail";
import { describe, expect, test } from "vitest";
import { R } from "./fixtures.ts";

const fill = (value, secret) => JSON.parse(JSON.stringify(value).replaceAll("§", secret));
const columns = ["user", "password"];
const row = ["a", "§"];

describe.each(["hunter2", "swordfish", "123456"])("the password %j", (secret) => {
  test.each([
    [[["User", "Password (required)"], row]],
    [{ "Password [required]": "§" }],
    ["User,Password (required)\na,§"],
    ["User,Password [at least 8 characters]\na,§"],
    [
      [
        ["user", 2027, "password"],
        ["a", 1, "§"],
      ],
    ],
    [{ head: columns, body: [row] }],
    [{ head: [columns], body: [row, row, row] }],
    [{ headers: [["Accounts"], columns], rows: [row] }],
    [
      {
        headers: [
          ["user", "a"],
          ["authorization", "§"],
        ],
      },
    ],
    [
      {
        headers: [
          ["authorization", "§"],
          ["host", "a"],
        ],
      },
    ],
    ["'user','password'\n'Doe, Kim',§"],
    [
      [
        { A: "user", B: "password" },
        { A: "a", B: "§" },
      ],
    ],
    [
      [
        { B: "user", AA: "password" },
        { B: "a", AA: "§" },
      ],
    ],
    [{ columns, rows: [{ A: "a", B: "§" }] }],
    [{ Kty: "RSA", N: "abc", D: "§" }],
    [["tool", "/user", "a", "/password", "§", "/quiet"]],
    [["login", "password=", "§", "now"]],
    ["psexec \\\\desk -u a -p § cmd"],
    [{ columns: ["user", "method", "value"], rows: [["a", "password", "§"]] }],
    [{ columns: ["user", "type", "detail"], rows: [["a", "password", "§"]] }],
    [{ columns: ["user", "method"], header: columns, rows: [row] }],
    [
      {
        columns: ["id", "event"],
        rows: [
          ["key", "value"],
          ["password", "§"],
        ],
      },
    ],
    [["DB_PASSWORD", "§"]],
    ["UID=a;PWD=§"],
    ["db.password = §"],
  ])("in %j", (value) => expect(redactPayload(fill(value, secret))).toEqual(fill(value, R)));
});

test.each([
  ["id,name\n1,a\ndept,password\nops,hunter2"],
  [{ columns: ["user", "method", "detail"], rows: [["a", "password", "hunter2"]] }],
  [
    [
      ["user", new Date(0), "password"],
      ["a", 1, "hunter2"],
    ],
  ],
  ["UID=a;PWD=/hunter2"],
  [{ env: [["DB_PASSWORD", "hunter2"]] }],
  [["tool", "/password", "/hunter2"]],
])("what looks like a password is masked in %j", (value) => {
  expect(JSON.stringify(redactPayload(value))).not.toContain("hunter2");
});

test.each([
  [{ passwordRequired: "yes" }],
  [{ A: "first", B: "second", grade: "A" }],
  ["2027-01-03 10:00:00,123 INFO token refresh\n2027-01-03 10:00:01,456 INFO started"],
  [
    {
      columns: ["user", "method", "result"],
      rows: [
        ["ann", "password", "ok"],
        ["bob", "sso", "failed"],
      ],
    },
  ],
  [
    [
      ["user", "method", "result"],
      ["ann", "password", "ok"],
      ["bob", "sso", "failed"],
    ],
  ],
  [{ lines: ["SELECT id, token", "FROM sessions"] }],
  [{ sql: ["SELECT id, token", "FROM sessions", "ORDER BY a, b"] }],
  [{ env: ["DB_PASSWORD", "DB_NAME", "DB_HOST"] }],
  [{ allowedHeaders: ["Authorization", "Content-Type"] }],
  [["/run/secrets/db", "/etc/hosts"]],
  [{ labels: ["password", "bug", "urgent"] }],
  [["kubectl", "get", "secret", "billing"]],
  [["gh", "secret", "list"]],
  [["iptables", "-A", "INPUT", "-p", "tcp"]],
  ["HOME=/home/ann\nPWD=/home/ann/app"],
  ["UPDATE users SET reset_token = NULL WHERE id = 7"],
  ["SELECT 1 FROM a JOIN b ON a.token = b.token"],
])("nothing in %j", (value) => expect(redactPayload(value)).toEqual(value));
