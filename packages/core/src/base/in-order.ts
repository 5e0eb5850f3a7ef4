/** Works on up to `ahead` items at once, and gives the results in the order of the items. */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  ahead: number,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for await (const item of items) {
    const result = work(item);
    // A failure is thrown in its turn, or not at all if the caller stops before that.
    result.catch(() => {});
    if (started.push(result) === ahead) yield await (started.shift() as Promise<Result>);
  }
  for (const result of started) yield await result;
}
