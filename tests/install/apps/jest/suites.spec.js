const { mkdtempSync } = require("node:fs");
const { join } = require("node:path");
const express = require("express");
const { sqliteSink } = require("sealtrail");
const { adapterSuite, storeSuite } = require("sealtrail/testing");
const { expressBuilder } = require("./build-express.js");

// Jest gives tests their own Error, Promise, Object and Uint8Array, while Node's modules keep the real ones.
adapterSuite({ describe, it }, expressBuilder(express));

storeSuite({ describe, it }, () => {
  const path = join(mkdtempSync(join(__dirname, "store-")), "audit.db");
  return { sink: () => sqliteSink({ path }) };
});
