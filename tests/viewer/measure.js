// Times a running viewer or portal in Chromium, until the rows are drawn and until the counts are.
// Usage: node tests/viewer/measure.js LINK [FILTER...], with filters such as principal_id=u_1042
import { launch } from "./launch.js";

const ROUNDS = 5;
const [link, ...filters] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });

await page.addInitScript(() => {
  const when = async (isDrawn) => {
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (!isDrawn());
    await new Promise(requestAnimationFrame);
    return performance.now();
  };
  const has = (selector) => document.querySelector(selector) !== null;
  window.drawn = async (start = 0) => [
    (await when(() => has(".results [aria-busy=false] :is(.records, .notice)"))) - start,
    (await when(() => has(".results .notice") || (has(".plot svg") && !has("[aria-busy=true]")))) - start,
  ];
  window.firstScreen = window.drawn();
});

async function timeFirstScreen() {
  await page.goto("about:blank");
  await page.goto(link);
  return page.evaluate(() => window.firstScreen);
}

function timeFilter(filter) {
  return page.evaluate(async (search) => {
    const start = performance.now();
    history.pushState(null, "", `?${search}`);
    dispatchEvent(new PopStateEvent("popstate"));
    return window.drawn(start);
  }, filter);
}

async function timeRound() {
  const times = [await timeFirstScreen()];
  for (const filter of filters) times.push(await timeFilter(filter));
  return times.flat().map(Math.round);
}

const started = Date.now();
const first = await timeRound();
await page.locator(".icon-spinner").waitFor({ state: "detached", timeout: 900_000 });
for (const verdict of await page.locator(".masthead .pill:last-child").allTextContents()) {
  console.log(`${verdict} after ${Math.round((Date.now() - started) / 1000)} s`);
}

const rounds = [];
while (rounds.length < ROUNDS) rounds.push(await timeRound());
await browser.close();

const names = ["first screen", ...filters].flatMap((name) => [`${name}: rows`, `${name}: counts`]);
const rows = names.map((name, index) => {
  const sorted = rounds.map((times) => times[index]).sort((a, b) => a - b);
  return [name, { "first ms": first[index], "median ms": sorted[ROUNDS >> 1], "worst ms": sorted.at(-1) }];
});
console.table(Object.fromEntries(rows));
