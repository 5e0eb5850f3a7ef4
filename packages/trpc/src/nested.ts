import { type EndStream, followIterable } from "@sealtrail/core/adapter";

/** tRPC's own test, which an ORM's lazy query passes too. */
function isPromise(value: unknown): value is Promise<unknown> {
  return typeof Object(value).then === "function" && typeof Object(value).catch === "function";
}

/**
 * Follows all that a streamed batch sends of a result: promises and async iterables, alone or as an object's
 * fields, and so on in what they give. It completes with the last, and fails with the first that fails.
 */
export function followNested(result: unknown, end: EndStream): unknown {
  let open = 0;

  function followPart(value: unknown): unknown {
    let hasEnded = false;
    const ending = (report: (thrown?: unknown) => unknown) => (thrown?: unknown) => {
      // tRPC also closes an iterator that is done.
      if (hasEnded) return undefined;
      hasEnded = true;
      return report(thrown);
    };
    const part: EndStream = {
      completed: ending(() => --open === 0 && end.completed()),
      failed: ending(end.failed),
      cancelled: ending(end.cancelled),
    };
    const followed = isPromise(value) ? followPromise(value, part) : followIterable(value, part, follow);
    if (followed) open++;
    // The app may have handled its own promise's rejection, and a later failure may keep this one from tRPC.
    if (followed instanceof Promise) followed.catch(() => {});
    return followed ?? value;
  }

  async function followPromise(promise: Promise<unknown>, part: EndStream): Promise<unknown> {
    try {
      const value = follow(await promise);
      await part.completed();
      return value;
    } catch (thrown) {
      await part.failed(thrown);
      throw thrown;
    }
  }

  function follow(value: unknown): unknown {
    const whole = followPart(value);
    if (whole !== value || Object.prototype.toString.call(value) !== "[object Object]") return whole;
    const before = open;
    const fields = Object.entries(value as object).map(([name, field]) => [name, followPart(field)]);
    return open === before ? value : Object.fromEntries(fields);
  }

  const followed = follow(result);
  return open > 0 ? followed : undefined;
}
