import express from "express";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { expressBuilder } from "./build-express.ts";

adapterSuite({ describe, it }, expressBuilder(express));
