/** The embed's side of the messages that it exchanges with the page around it. */

import { resultsOf } from "../features/tests/results.ts";
import type { Report } from "../features/tests/state.ts";
import { showTheme } from "../features/theme/theme.ts";
import type { Playground } from "../state/playground.ts";
import type { ReadonlyStore } from "../state/store.ts";
import type { EmbedContent } from "./content.ts";
import { handoutOfSource } from "./handout.ts";
import { post, readFromHost, type SourceMessage } from "./messages.ts";

const CLASHED =
  "Another tab had a newer answer, which is shown now. Yours is under “Earlier versions”.";

export function joinHost(playground: Playground, content: EmbedContent): void {
  if (parent === window) return;
  const { store, actions } = playground;
  let edition: number | undefined;
  /** As with an <input>, a host is not told of what it did itself. */
  let isHostsDoing = false;

  /** The source that is being prepared. A later one replaces it. */
  let latest: SourceMessage | undefined;

  async function show(message: SourceMessage) {
    latest = message;
    const text = message.source.replace(/\r\n?/g, "\n");
    const source = message.isReaders ? { Ok: text } : await handoutOfSource(playground, text);
    const original = message.original
      ? await handoutOfSource(playground, message.original)
      : source;
    if (latest !== message) return;
    const refuse = (why: string) => {
      const action = { label: "Try again", run: () => show(message) };
      actions.notify({ text: `This cannot be shown: ${why}.`, action });
    };
    if ("Err" in source) return refuse(source.Err);
    if ("Err" in original) return refuse(original.Err);
    [edition, isHostsDoing] = [message.edition, true];
    content.showSource(source.Ok, original.Ok, message.policies, message.ownPolicies);
    isHostsDoing = false;
  }

  addEventListener("message", (event) => {
    const message = readFromHost(event, parent);
    if (message?.type === "theme") showTheme(message.theme);
    if (message?.type === "saved") actions.reportUnsaved(message.trouble);
    if (message?.type === "versions") content.setRemembered(message.versions);
    if (message?.type === "clashed") actions.notify({ text: CLASHED });
    if (message?.type === "source") void show(message);
  });

  store.subscribe(({ source, policies, hasOwnPolicy }, previous) => {
    if (previous.openCount === 0 || isHostsDoing) return;
    if (source !== previous.source) {
      const [isOriginal, isReplacement] = [source === content.original, content.isReplacing];
      post(parent, { type: "change", source, edition, isOriginal, isReplacement });
    }
    if (hasOwnPolicy ? policies !== previous.policies : previous.hasOwnPolicy) {
      post(parent, { type: "policies", policies: hasOwnPolicy ? policies : [] });
    }
  });

  store.subscribe(({ view }, { view: before }) => {
    if (view?.outcome === undefined) return;
    const { outcome, tick: ticks, seed, overflow: reason } = view;
    if (before?.outcome === outcome && before.tick === ticks && before.seed === seed) return;
    const metrics = Object.fromEntries(view.metrics.map(({ name, value }) => [name, value]));
    post(parent, { type: "outcome", outcome, ticks, seed, metrics, reason });
  });

  const reports: ReadonlyStore<{ report?: Report }> = content.mission ?? resultsOf(playground);
  reports.subscribe(({ report }, previous) => {
    if (!report || report === previous.report) return;
    const { source, passed, objections: notes = [] } = report;
    const tests = report.tests.map(({ name, passed, points, message }) => ({
      name,
      passed,
      points,
      message,
    }));
    post(parent, { type: "tests", source, passed, tests, notes });
  });
  post(parent, { type: "ready" });
}
