import { render } from "preact";
import { takeToken } from "./api.ts";
import { App } from "./app.tsx";

takeToken();
// A new link to the same port, pasted into this tab, changes only the fragment.
addEventListener("hashchange", () => takeToken() && location.reload());
render(<App />, document.body);
