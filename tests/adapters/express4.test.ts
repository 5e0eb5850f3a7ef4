import express from "express4";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { expressBuilder } from "./build-express.ts";

adapterSuite({ describe, it }, expressBuilder(express));
