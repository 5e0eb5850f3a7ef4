import { render } from "preact";
import { App } from "./app.tsx";
import { settings } from "./settings.ts";
import { linkedToken, token } from "./token.ts";

if (settings.accent) document.documentElement.style.setProperty("--brand", settings.accent);
// A new link to the same port, pasted into this tab, changes only the fragment.
addEventListener("hashchange", () => (linkedToken() ?? token) !== token && location.reload());
render(<App />, document.body);
