import { createAdaptorServer } from "hono-node-server2";
import { Hono } from "hono5";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { honoBuilder } from "./build-hono.ts";

adapterSuite({ describe, it }, honoBuilder(Hono, createAdaptorServer));
