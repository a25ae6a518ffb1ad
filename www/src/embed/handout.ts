import { runJob } from "../engine/jobs.ts";
import { isHddl } from "../state/hddl.ts";

/** `hidden` is also a sense. To take one for the mark costs only a download of the full engine. */
const MAY_HIDE = /\bhidden\s+(?!(and|or|do|set|while|when|by|for|predict)\b)[a-z/]/;

/** A source without its hidden tests and solutions. Nothing, if they could not be taken out. */
export async function handoutOf(source: string): Promise<string | undefined> {
  if (isHddl(source) || !MAY_HIDE.test(source)) return source;
  const job = await runJob("handout", [source]);
  return job.status === "done" ? job.value : undefined;
}
