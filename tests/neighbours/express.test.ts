import { fileURLToPath } from "node:url";
import compression from "compression";
import cors from "cors";
import express from "express";
import { expressjwt } from "express-jwt";
import session from "express-session";
import helmet from "helmet";
import jwt from "jsonwebtoken";
import multer from "multer";
import { Passport } from "passport";
import { Strategy } from "passport-local";
import { currentAudit } from "sealtrail";
import { auditGate } from "sealtrail/express";
import { describe, expect, it } from "vitest";
import { expressApp, signedIn } from "../support/http.ts";

const TEXT = "compress me ".repeat(1000);
const ok = (_req, res) => res.send("ok");

describe.each([
  ["observe", () => [], null],
  ["gate", () => [auditGate()], "complete"],
])("%s", (_mode, gate, auditStatus) => {
  it.each(["before", "after"])("compression, mounted %s the gate", async (place) => {
    const { app, start, records } = expressApp();
    const chain = place === "before" ? [compression(), gate()] : [gate(), compression()];
    app.get("/", signedIn.express, chain, (_req, res) => res.send(TEXT));
    const response = await fetch(await start(), { headers: { "accept-encoding": "gzip" } });
    expect([await response.text(), response.headers.get("content-encoding")]).toEqual([TEXT, "gzip"]);
    // After the gate, compression turns the answer into a stream before the gate sees it.
    expect(response.headers.get("audit-status")).toBe(
      auditStatus && place === "after" ? "incomplete" : auditStatus,
    );
    const [record] = await records(1);
    expect(record.outcome).toBe("success");
    expect(record.response_size).toBeGreaterThan(20);
    expect(record.response_size).toBeLessThan(200);
  });

  it("helmet and cors", async () => {
    const { app, start, records } = expressApp();
    app.use(helmet(), cors()).put("/a", signedIn.express, gate(), ok);
    const url = `${await start()}/a`;
    await fetch(url, { method: "OPTIONS", headers: { origin: "https://app.example" } });
    const { headers } = await fetch(url, { method: "PUT" });
    const names = ["x-content-type-options", "access-control-allow-origin", "audit-status"];
    expect(names.map((name) => headers.get(name))).toEqual(["nosniff", "*", auditStatus]);
    expect(await records(2)).toMatchObject([{ method: "OPTIONS", status: 204 }, { route: "/a" }]);
  });

  it("multer, with bodies recorded and currentAudit()", async () => {
    const { app, start, records } = expressApp({ recordRequestBody: true, asyncContext: true });
    app.post("/", signedIn.express, gate(), multer().single("file"), (req, res) => {
      currentAudit().log({ action: "file.stored" });
      res.json(req.file.size);
    });
    const body = new FormData();
    body.set("title", "report");
    body.set("password", "secret");
    body.set("file", new Blob([Buffer.alloc(2e6)]));
    const response = await fetch(await start(), { method: "POST", body });
    expect([await response.json(), response.headers.get("audit-status")]).toEqual([2e6, auditStatus]);
    const [record] = await records(1);
    expect(record.body).toEqual({ title: "report", password: "[REDACTED]" });
    expect(await records(1, "event")).toMatchObject([{ parent_id: record.id }]);
  });

  it("passport with express-session, from login to logout", async () => {
    const passport = new Passport();
    passport.use(new Strategy((id, password, done) => done(null, password === "right" && { id })));
    passport.serializeUser(({ id }, done) => done(null, id));
    passport.deserializeUser((id, done) => done(null, { id }));
    const { app, start, records } = expressApp({ recordRequestBody: true });
    app.use(session({ secret: "s", resave: false, saveUninitialized: false }), passport.session());
    app.post("/login", express.urlencoded(), passport.authenticate("local"), ok);
    app.post("/logout", gate(), (req, res) => req.logout(() => res.send("bye")));
    const origin = await start();
    const logIn = (password) =>
      fetch(`${origin}/login`, { method: "POST", body: new URLSearchParams({ username: "u_a", password }) });
    await logIn("wrong");
    const cookie = (await logIn("right")).headers.get("set-cookie");
    const response = await fetch(`${origin}/logout`, { method: "POST", headers: { cookie } });
    expect([await response.text(), response.headers.get("audit-status")]).toEqual(["bye", auditStatus]);
    const all = await records(3);
    expect(all.map(({ outcome, principal_id }) => [outcome, principal_id])).toEqual([
      ["denied", undefined],
      ["success", "u_a"],
      ["success", "u_a"],
    ]);
    expect(all[1].body).toEqual({ username: "u_a", password: "[REDACTED]" });
  });

  it("express-jwt", async () => {
    const { app, start, records } = expressApp();
    app.get("/", expressjwt({ secret: "key", algorithms: ["HS256"] }), gate(), ok);
    const origin = await start();
    for (const key of ["key", "forged"])
      await fetch(origin, { headers: { authorization: `Bearer ${jwt.sign({ sub: "u_a" }, key)}` } });
    const [valid, forged] = await records(2);
    expect(valid).toMatchObject({ principal_id: "u_a", status: 200 });
    expect(forged).toMatchObject({
      outcome: "denied",
      error: { type: "UnauthorizedError", code: "invalid_token" },
    });
    expect(forged.principal_id).toBeUndefined();
  });

  it("sendFile", async () => {
    const { app, start, records, finalOf } = expressApp();
    app.get("/", signedIn.express, gate(), (_req, res) => res.sendFile(fileURLToPath(import.meta.url)));
    const { byteLength } = await (await fetch(await start())).arrayBuffer();
    const [record] = await records(1);
    expect(record).toMatchObject({ outcome: "success", response_size: byteLength });
    if (auditStatus) expect(await finalOf(record.audit_ref)).toMatchObject({ outcome: "success" });
  });
});
