import script from "./page/main.tsx?bundle";
import css from "./page/style.css?bundle";

const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Sealtrail</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/viewer.css">
<script src="/viewer.js" defer></script>
<body><noscript>The viewer needs JavaScript.</noscript></body>
</html>`;

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect width="24" height="24" rx="6" fill="#3556c9"/>
<path d="M8 7v10M12.5 7H17M12.5 12H17M12.5 17H17" stroke="#fff" stroke-width="1.6" stroke-linecap="round"/>
<g fill="#fff"><circle cx="8" cy="7" r="1.9"/><circle cx="8" cy="12" r="1.9"/><circle cx="8" cy="17" r="1.9"/></g>
</svg>`;

/** The same for every store, and so served without a token. */
export const ASSETS: ReadonlyMap<string, { type: string; text: string }> = new Map([
  ["/", { type: "text/html; charset=utf-8", text: html }],
  ["/viewer.js", { type: "text/javascript; charset=utf-8", text: script }],
  ["/viewer.css", { type: "text/css; charset=utf-8", text: css }],
  ["/icon.svg", { type: "image/svg+xml", text: icon }],
]);
