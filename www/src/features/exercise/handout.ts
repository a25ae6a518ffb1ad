import { resultOf, runJob } from "../../engine/jobs.ts";
import type { Playground } from "../../state/playground.ts";
import type { Written } from "../share/offers.ts";
import { writeFragment } from "../share/writeLink.ts";

/** A source without its hidden items, and the link to that. It throws the reason for a refusal. */
export async function writeHandout(
  playground: Playground,
  source: string,
  signal: AbortSignal,
): Promise<Written> {
  const handout = resultOf(await runJob("handout", [source], signal));
  if ("Err" in handout) throw new Error(handout.Err);
  const link = { source: handout.Ok, seed: undefined, moment: undefined };
  const fragment = await writeFragment(playground, link);
  if ("Err" in fragment) throw new Error(fragment.Err);
  return { link, fragment: fragment.Ok };
}
