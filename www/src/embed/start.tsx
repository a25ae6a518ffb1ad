/** The page at `?embed`: a playground with no drafts, which takes its source from a link or its host. */

import { mount } from "../app/mount.tsx";
import { launch } from "../engine/launch.ts";
import { showTheme } from "../features/theme/theme.ts";
import { startPlayground } from "../state/playground.ts";
import { Embed } from "./Embed.tsx";
import { Exhibit } from "./exhibit.ts";
import { joinHost } from "./host.ts";
import { readOptions } from "./options.ts";
import { yieldScrolling } from "./scrolling.ts";
import { firstSight, restOutOfSight } from "./sight.ts";

export async function startEmbed(mayPlay: boolean): Promise<void> {
  const options = readOptions(location.search, mayPlay);
  showTheme(options.theme);
  if (options.title) document.title = `${options.title} (Skulk playground)`;
  // An element has waited already, and makes its frame a little ahead of the reader.
  if (!options.waits) await firstSight();

  const playground = startPlayground({
    launch,
    playing: false,
  });
  const exhibit = new Exhibit(playground, options);
  restOutOfSight(playground);
  yieldScrolling();
  mount(playground, <Embed options={options} exhibit={exhibit} />);
  joinHost(playground, exhibit);
}
