import { defineDrills } from "./drill.ts";

defineDrills(3);
