/** The page at `?embed`: a playground with no drafts, which takes its source from a link or its host. */

import { EmbedContent } from "../embed/content.ts";
import { Embed } from "../embed/Embed.tsx";
import { joinHost } from "../embed/host.ts";
import { readOptions } from "../embed/options.ts";
import { yieldScrolling } from "../embed/scrolling.ts";
import { isVisible, pauseWhileHidden } from "../embed/visibility.ts";
import { hasLink } from "../features/share/links.ts";
import { showTheme } from "../features/theme/theme.ts";
import { startPlayground } from "../state/playground.ts";
import { until } from "../state/until.ts";
import { mount } from "./mount.tsx";

export async function startEmbed(mayPlay: boolean): Promise<void> {
  const options = readOptions(location.search, mayPlay);
  showTheme(options.theme);
  if (options.title) document.title = `${options.title} (Skulk playground)`;
  // An element makes its frame only when it is nearly on screen, so that frame need not wait.
  if (!options.waits) await until(isVisible, Boolean);

  const isLink = hasLink(location.hash);

  const playground = startPlayground({ playing: false, waits: true, opensLink: isLink });
  const content = new EmbedContent(playground, options);
  pauseWhileHidden(playground);
  yieldScrolling();
  mount(playground, <Embed options={options} content={content} />);
  if (isLink) await content.showLink(location.hash);
  else if (!options.waits) await content.showExample();
  addEventListener("hashchange", () => hasLink(location.hash) && content.showLink(location.hash));
  joinHost(playground, content);
}
