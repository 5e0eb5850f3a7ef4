// Times a running viewer in Chromium, until both the table and the chart are drawn.
// Usage: node tests/viewer/measure.js LINK [FILTER...], with filters such as principal_id=u_1042
import { launch } from "./launch.js";

const ROUNDS = 5;
const [link, ...filters] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });

await page.addInitScript(() => {
  window.drawn = async () => {
    const isWaiting = () =>
      !document.querySelector(".plot") ||
      document.querySelector("[aria-busy=true], .skeleton") ||
      document.querySelector(".plot").textContent === "Counting…";
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (isWaiting());
    await new Promise(requestAnimationFrame);
    return performance.now();
  };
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
    history.pushState(null, "", `/?${search}`);
    dispatchEvent(new PopStateEvent("popstate"));
    return (await window.drawn()) - start;
  }, filter);
}

async function timeRound() {
  const times = [await timeFirstScreen()];
  for (const filter of filters) times.push(await timeFilter(filter));
  return times.map(Math.round);
}

const started = Date.now();
const first = await timeRound();
await page.locator(".icon-spinner").waitFor({ state: "detached", timeout: 900_000 });
const verdict = await page.locator(".masthead .pill").last().textContent();
console.log(`${verdict} after ${Math.round((Date.now() - started) / 1000)} s`);

const rounds = [];
while (rounds.length < ROUNDS) rounds.push(await timeRound());
await browser.close();

const rows = ["first screen", ...filters].map((name, index) => {
  const sorted = rounds.map((times) => times[index]).sort((a, b) => a - b);
  return [name, { "first ms": first[index], "median ms": sorted[ROUNDS >> 1], "worst ms": sorted.at(-1) }];
});
console.table(Object.fromEntries(rows));
