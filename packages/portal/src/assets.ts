import script from "./page/main.tsx?bundle";
import css from "./page/style.css?bundle";
import type { PageSettings } from "./protocol.ts";

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect width="24" height="24" rx="6" fill="#3556c9"/>
<path d="M8 7v10M12.5 7H17M12.5 12H17M12.5 17H17" stroke="#fff" stroke-width="1.6" stroke-linecap="round"/>
<g fill="#fff"><circle cx="8" cy="7" r="1.9"/><circle cx="8" cy="12" r="1.9"/><circle cx="8" cy="17" r="1.9"/></g>
</svg>`;

const ASSETS: ReadonlyMap<string | null, [type: string, text: string]> = new Map([
  ["page.js", ["text/javascript; charset=utf-8", script]],
  ["page.css", ["text/css; charset=utf-8", css]],
  ["icon.svg", ["image/svg+xml", icon]],
]);

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Assets are named in the query, so that the page finds them under any mount, with or without a last slash. */
function html(settings: PageSettings): string {
  return `<!doctype html>
<html lang="en" data-view="${settings.isOwner ? "owner" : "portal"}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(settings.title)}</title>
${settings.isOwner ? '<link rel="icon" href="?asset=icon.svg">' : ""}
<link rel="stylesheet" href="?asset=page.css">
<script src="?asset=page.js" data-settings="${escapeHtml(JSON.stringify(settings))}" defer></script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>`;
}

export function pageOrAsset(params: URLSearchParams, settings: PageSettings): Response {
  const [type, text] = ASSETS.get(params.get("asset")) ?? ["text/html; charset=utf-8", html(settings)];
  return new Response(text, { headers: { "content-type": type } });
}
