import { createSecretKey } from "node:crypto";
import Decimal from "decimal.js";
import fc from "fast-check";
import mongoose from "mongoose";
import pg from "pg";
import { DataTypes, Sequelize } from "sequelize";
import { DataSource, EntitySchema } from "typeorm";
import { describe, expect, test } from "vitest";
import { bytesOf, CUT, PEM, R, redactor, X } from "./fixtures.ts";

const { changes } = redactor;
const UNREADABLE = "[UNREADABLE]";
const onBothSides = (stored) => ({ before: stored, after: stored });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20270101, numRuns: 200 });
const ids = (count) => Array.from({ length: count }, (_, n) => `id_${n}`);

describe("Mongoose", () => {
  const toJSON = { transform: (_, { password, _id, ...shown }) => ({ ...shown, id: _id }) };
  const Login = new mongoose.Schema({ host: String, password: String }, { toJSON, _id: false });
  const User = mongoose.model(
    "User",
    new mongoose.Schema(
      {
        ...{ role: String, password: String, avatar: Buffer, tags: [String], address: { city: String } },
        ...{
          limits: { type: Map, of: Number },
          balance: "Decimal128",
          seen: Date,
          main: Login,
          logins: [Login],
        },
      },
      { toJSON },
    ),
  );
  const login = { host: "a", password: X };
  const user = (fields) =>
    new User({
      ...{
        _id: "a".repeat(24),
        role: "member",
        password: X,
        avatar: Buffer.from(X),
        tags: ["a"],
        main: login,
      },
      ...{ address: { city: "Oslo" }, limits: { a: 1 }, balance: "1.5", seen: 0, logins: [login], ...fields },
    });

  test.each([
    [{}, {}],
    [{ role: "billing" }, { before: { role: "member" }, after: { role: "billing" } }],
    [{ password: "other" }, onBothSides({ password: R })],
    [
      { password: "other", tags: [] },
      { before: { password: R, tags: ["a"] }, after: { password: R, tags: [] } },
    ],
    [{ avatar: Buffer.from(X.toLowerCase()) }, onBothSides({ avatar: { type: "Buffer", size: 12 } })],
    [{ main: { host: "a", password: "other" } }, onBothSides({ main: { password: R } })],
    [
      { logins: [{ host: "a", password: "other" }] },
      onBothSides({ logins: { "[length]": 1, "[0]": { password: R } } }),
    ],
    [{ limits: { a: 2 } }, { before: { limits: { a: 1 } }, after: { limits: { a: 2 } } }],
    [
      { address: { city: "Bern" } },
      { before: { address: { city: "Oslo" } }, after: { address: { city: "Bern" } } },
    ],
    [
      { balance: "2" },
      { before: { balance: { $numberDecimal: "1.5" } }, after: { balance: { $numberDecimal: "2" } } },
    ],
  ])("a document with %j", (fields, stored) => expect(changes(user(), user(fields))).toEqual(stored));

  test("a document against its earlier toObject()", () => {
    const document = user();
    const before = document.toObject();
    document.set({ role: "billing", password: "other" });
    expect(changes(before, document)).toMatchObject({
      before: { role: "member", password: R },
      after: { role: "billing", password: R },
    });
    expect(Object.keys(changes(before, document).before)).toEqual(["password", "role"]);
  });

  test("a binary field is its type and size in every form", () => {
    for (const form of [user(), user().toObject(), user().toJSON()])
      expect(changes(undefined, form).after.avatar).toEqual({ type: "Buffer", size: 12 });
  });
});

test("Sequelize instances, with a toJSON that hides a column", () => {
  const User = new Sequelize({ dialect: "postgres", dialectModule: pg }).define("User", {
    role: DataTypes.STRING,
    digest: DataTypes.STRING,
    settings: DataTypes.JSONB,
  });
  User.prototype.toJSON = function () {
    return { ...this.get(), digest: undefined };
  };
  const user = (fields) => User.build({ id: 1, role: "member", digest: X, settings: { a: 1 }, ...fields });
  expect(changes(user(), user())).toEqual({});
  expect(changes(user(), user({ digest: "other", settings: { a: 2 } }))).toEqual({
    before: { digest: R, settings: { a: 1 } },
    after: { digest: R, settings: { a: 2 } },
  });
});

test("TypeORM entities, whose lazy relations are not loaded", async () => {
  class Member {}
  const columns = { id: { type: "int", primary: true }, role: { type: "text" }, password: { type: "text" } };
  const relations = { boss: { type: "many-to-one", target: "Member", lazy: true } };
  const entities = [new EntitySchema({ name: "Member", target: Member, columns, relations })];
  const source = new DataSource({ type: "postgres", driver: pg, entities });
  await source.buildMetadatas();
  const member = (fields) => source.manager.create(Member, { id: 1, role: "member", password: X, ...fields });
  expect(changes(member(), member())).toEqual({});
  expect(changes(member(), member({ role: "billing", password: "other" }))).toEqual({
    before: { role: "member", password: R },
    after: { role: "billing", password: R },
  });
});

test("Prisma's Decimal, BigInt, DateTime and Bytes", () => {
  const row = (n) => ({
    price: new Decimal(n).div(2),
    views: BigInt(n),
    at: new Date(n),
    file: Uint8Array.of(n),
  });
  expect(changes(row(1), row(1))).toEqual({});
  const file = { type: "Uint8Array", size: 1 };
  expect(changes(row(1), row(3))).toEqual({
    before: { price: "0.5", views: "1", at: "1970-01-01T00:00:00.001Z", file },
    after: { price: "1.5", views: "3", at: "1970-01-01T00:00:00.003Z", file },
  });
});

describe("classes", () => {
  class Plan {
    #tier;
    constructor(tier) {
      this.#tier = tier;
    }
    get tier() {
      return this.#tier;
    }
  }
  class Account {
    name = "a";
    #pin;
    constructor(pin) {
      this.#pin = pin;
    }
    opens(pin) {
      return pin === this.#pin;
    }
  }
  const digests = new WeakMap();
  class Login {
    name = "a";
    constructor(digest) {
      digests.set(this, digest);
    }
  }
  class Counter {
    constructor(count) {
      this.read = () => count;
    }
  }
  class Masked {
    constructor(text) {
      this.text = text;
    }
    toJSON() {
      return "***";
    }
  }

  test("private fields are read through their getters", () => {
    expect(changes(new Plan("free"), new Plan("free"))).toEqual({});
    expect(changes(new Plan("free"), new Plan("pro"))).toEqual({
      before: { tier: "free" },
      after: { tier: "pro" },
    });
  });

  test.each([
    ["a private field", (n) => new Account(n), { "#pin": UNREADABLE }],
    ["a WeakMap", (n) => new Login(n), { "#digests": UNREADABLE }],
    ["a closure", (n) => new Counter(n), UNREADABLE],
    ["a masking toJSON", (n) => new Masked(n), R],
    ["a toJSON that masks a field", (n) => ({ note: n, toJSON: () => ({ note: "***" }) }), { note: R }],
    [
      "a field that is not enumerable",
      (n) => Object.defineProperty({}, "digest", { value: n }),
      { digest: R },
    ],
    ["a promise", (n) => Promise.resolve(n), UNREADABLE],
    ["a symbol", (n) => Symbol(n), UNREADABLE],
    ["an error", (n) => new Error(n), { type: "Error" }],
    ["a key", (n) => createSecretKey(Buffer.from(n)), { type: "KeyObject" }],
  ])("%s never hides a change", (_, make, stored) => {
    expect(changes({ a: make("1") }, { a: make("2") })).toEqual(onBothSides({ a: stored }));
  });
});

test("Sets and Maps have no order", () => {
  check(fc.uniqueArray(fc.oneof(fc.integer(), fc.string()), { maxLength: 200, size: "max" }), (items) => {
    const make = (list) => [
      new Set(list),
      new Set(list.map((id) => ({ id }))),
      new Map(list.map((id) => [id, 1])),
    ];
    expect(changes(make(items), make(items.toReversed()))).toEqual({});
    expect(JSON.stringify(changes(new Set(items), new Set([true, ...items.toReversed()])).after)).toContain(
      "true",
    );
  });
});

describe("large values", () => {
  test("a list is stored as the items that differ", () => {
    expect(changes(ids(500), [...ids(500), "new"])).toEqual({
      before: { "[length]": 500 },
      after: { "[length]": 501, "[500]": "new" },
    });
    const rows = () => ids(20_000).map((id) => ({ id, qty: 1 }));
    expect(changes(rows(), rows().with(7, { id: "id_7", qty: 2 }).toSpliced(19_000, 1))).toEqual({
      before: { "[length]": 20_000, "[7]": { qty: 1 }, "[19000]": { id: "id_19000", qty: 1 } },
      after: { "[length]": 19_999, "[7]": { qty: 2 } },
    });
  });

  test("the stored items turn one list into the other", () => {
    const edits = fc.array(fc.tuple(fc.nat(300), fc.nat(2), fc.array(fc.nat(9), { maxLength: 2 })), {
      maxLength: 6,
    });
    check(fc.array(fc.nat(40), { minLength: 200, maxLength: 300 }), edits, (before, splices) => {
      const after = splices.reduce((list, [at, count, items]) => list.toSpliced(at, count, ...items), before);
      const stored = changes(before, after);
      const rest = (list, side = {}) => list.filter((item, index) => side[`[${index}]`] !== item);
      expect(rest(before, stored.before)).toEqual(rest(after, stored.after));
    });
  });

  test.each([3000, 3_000_000])("a text of %i characters is stored as the part that differs", (length) => {
    const start = "word ".repeat(length / 5);
    const { before, after } = changes(`${start}old`, `${start}new`);
    expect([before, after]).toEqual(
      ["old", "new"].map((end) => `[UNCHANGED ${length - 32}]${start.slice(-32)}${end}`),
    );
  });

  test("edits far apart all show", () => {
    const words = ids(3000);
    const { after } = changes(
      words.join(" "),
      words.with(5, "one").with(1500, "two").with(2990, "three").join(" "),
    );
    expect(after).toMatch(/one.*UNCHANGED.*two.*UNCHANGED.*three/);
  });

  test("an excerpt never starts inside a secret", () => {
    const text = (secret, end) => `${"word ".repeat(900)}${PEM.replace(X, X.repeat(300) + secret)} ${end}`;
    expect(changes(text("a", "old"), text("b", "new")).after).toMatch(/ \[REDACTED\] new$/);
    expect(changes(text("a", "old"), text("b", "old"))).toEqual(onBothSides(R));
  });

  test("every changed key is there, however large the values before it", () => {
    const make = (end) => ({
      ...Object.fromEntries(ids(200).map((id) => [id, "word ".repeat(200) + end])),
      many: Object.fromEntries(ids(5000).map((id) => [id, end])),
      role: end,
    });
    const stored = changes(make("old"), make("new"));
    expect(Object.keys(stored.after).sort()).toEqual(Object.keys(make("")).sort());
    expect(stored.after).toMatchObject({ role: "new", id_199: expect.stringMatching(/new$/) });
    expect(bytesOf(stored)).toBeLessThanOrEqual(32 * 1024);
  });

  test("keys that cannot fit are counted", () => {
    const make = (n) => Object.fromEntries(ids(5000).map((id) => [id, n]));
    const { [CUT]: count, ...kept } = changes(make(1), make(2)).after;
    expect(count).toBe(`${5000 - Object.keys(kept).length} more changed`);
  });
});

test("one object as both sides may have been changed in place", () => {
  const user = { role: "admin", password: X };
  expect(redactor.changes(user, user)).toEqual({
    before: "[UNREADABLE]",
    after: { role: "admin", password: R },
  });
  expect(redactor.changes(Object.freeze(user), user)).toEqual({});
});
