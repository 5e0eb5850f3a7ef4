import { BlockList, isIP, SocketAddress } from "node:net";
import * as z from "zod/mini";
import { BoundedCache } from "../base/cache.ts";

const NAMED_RANGES = new Map([
  ["loopback", ["127.0.0.0/8", "::1/128"]],
  ["linklocal", ["169.254.0.0/16", "fe80::/10"]],
  ["uniquelocal", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]],
]);
const WITH_PORT = /^(?:\[([^\]]+)\](?::\d+)?|([\d.]+):\d+)$/;
const MAPPED_PREFIX = "::ffff:";
const CACHED_VERDICTS = 1024;

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}

function isRange(range: string): boolean {
  const [, address = "", bits = 0] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(range) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (familyOf(address) === "ipv4" ? 32 : 128);
}

/** Gives addresses and CIDR ranges. */
export const trustProxySchema = z.pipe(
  z.pipe(
    z.union([z.string(), z.array(z.string())], "expected the addresses or ranges of your proxies"),
    z.transform((given) =>
      [given]
        .flat()
        .flatMap((list) => list.split(/[\s,]+/).filter(Boolean))
        .flatMap((entry) => NAMED_RANGES.get(entry.toLowerCase()) ?? entry),
    ),
  ),
  z.array(
    z.string().check(
      z.refine(isRange, {
        error: ({ input }) => `"${input}" is no address, CIDR range, loopback, linklocal or uniquelocal`,
      }),
    ),
  ),
);

/** A socket that listens on IPv6 reports IPv4 peers as `::ffff:192.0.2.1`. */
export function unmapped(address: string): string {
  return address.startsWith(MAPPED_PREFIX) && address.includes(".")
    ? address.slice(MAPPED_PREFIX.length)
    : address;
}

/** One spelling for each address that a proxy may write; `undefined` if it is no address. */
export function normalizeAddress(written: string): string | undefined {
  const text = written.trim();
  const match = WITH_PORT.exec(text);
  const address = match?.[1] ?? match?.[2] ?? text;
  const version = isIP(address);
  if (version !== 6) return version === 4 ? address : undefined;
  return unmapped(new SocketAddress({ address: address.replace(/%.*/, ""), family: "ipv6" }).address);
}

/** Gives the nearest address that is not a trusted proxy's. Whatever lies beyond it is the caller's text. */
export type ClientFinder = (peer: string | undefined, forwardedFor: string) => string | undefined;

export function createClientFinder(ranges: readonly string[]): ClientFinder {
  const proxies = new BlockList();
  for (const range of ranges) {
    const [address = "", bits] = range.split("/");
    if (bits === undefined) proxies.addAddress(address, familyOf(address));
    else proxies.addSubnet(address, Number(bits), familyOf(address));
  }
  const verdicts = new BoundedCache<string, boolean>(CACHED_VERDICTS);

  function isProxy(address: string): boolean {
    if (verdicts.has(address)) return true;
    const verdict = proxies.check(address, familyOf(address));
    if (verdict) verdicts.set(address, verdict);
    return verdict;
  }

  return (peer, forwardedFor) => {
    const hops = forwardedFor.split(",").filter((hop) => hop.trim() !== "");
    let client = peer;
    while (client !== undefined && hops.length > 0 && isProxy(client))
      client = normalizeAddress(hops.pop() as string);
    return client;
  };
}
