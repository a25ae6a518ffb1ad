/** Links on the page. The engine reads and writes them, as it does for `skulk link`. */

import type { Link, Refusable } from "../../../pkg/engine.js";
import type { Playground } from "../../state/playground.ts";
import { sentence } from "../../ui/format.ts";

export const FAILED = { Err: "the engine failed on it" };

/** Whether a fragment is meant as a link, sound or not, and is not just an anchor. */
export function hasLink(hash: string): boolean {
  return /(#|%23)v\d+(=|%|\W*$)/i.test(hash);
}

/** What follows a link's `#`. */
export async function writeFragment(
  { actions }: Playground,
  link: Link,
): Promise<Refusable<string>> {
  return (await actions.ask("writeLink", link)) ?? FAILED;
}

/**
 * Opens a link, or what `screen` lets through of it, and says whether it could. If not, a notice
 * says why, and nothing else changes.
 */
export async function openFragment(
  { store, actions }: Playground,
  hash: string,
  screen?: (link: Link) => Promise<Refusable<Link>>,
): Promise<boolean> {
  const answer = (await actions.ask("readLink", hash)) ?? { Err: "the engine failed on this link" };
  const say = (text: string) => store.setState({ notice: { text: sentence(text) } });
  if ("Err" in answer) {
    say(answer.Err);
    return false;
  }
  const { link, warning } = answer.Ok;
  const shown = screen ? await screen(link) : { Ok: link };
  if ("Err" in shown) {
    say(`this cannot be shown: ${shown.Err}`);
    return false;
  }
  const opened = actions.openLink(shown.Ok);
  if (warning) say(warning);
  await opened;
  return true;
}
