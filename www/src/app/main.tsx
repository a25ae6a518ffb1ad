import { followAddress } from "../features/share/address.ts";
import { hasLink } from "../features/share/links.ts";
import { startPlayground } from "../state/playground.ts";
import { browserStorage } from "../storage/browser.ts";
import { IS_IN_GRADE_FOLDER } from "../ui/site.ts";
import { App } from "./App.tsx";
import { mount } from "./mount.tsx";

const playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Starts another page than the playground, whose code is not in the first load. */
function startWhenFetched(load: () => Promise<() => unknown>) {
  const loading = document.getElementById("loading");
  loading?.removeAttribute("id"); // the splash stays a while, but this script did run
  const attempt = () =>
    load().then(
      (start) => start(),
      () => {
        loading?.replaceChildren("Skulk could not load. Check your connection and reload.");
        addEventListener("online", attempt, { once: true });
      },
    );
  void attempt();
}

const query = new URLSearchParams(location.search);
if (query.has("embed")) {
  startWhenFetched(() => import("./startEmbed.tsx").then((it) => () => it.startEmbed(playing)));
} else if (query.has("grade") || IS_IN_GRADE_FOLDER) {
  startWhenFetched(() => import("./startGrading.tsx").then((it) => it.startGrading));
} else {
  const opensLink = hasLink(location.hash);
  const playground = startPlayground({
    storage: browserStorage(),
    playing,
    waits: opensLink,
    opensLink,
  });
  mount(playground, <App />);
  followAddress(playground);
}
