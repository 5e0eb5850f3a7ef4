import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { honoBuilder } from "./build-hono.ts";

adapterSuite({ describe, it }, honoBuilder(Hono, createAdaptorServer));
