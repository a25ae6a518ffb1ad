/** The embed's side of its talk with the page around it. */

import { resultsOf } from "../features/tests/results.ts";
import { showTheme } from "../features/theme/theme.ts";
import type { Playground } from "../state/playground.ts";
import type { Exhibit } from "./exhibit.ts";
import { handoutOf } from "./handout.ts";
import { post, readFromHost, type SourceMessage } from "./messages.ts";

export function joinHost(playground: Playground, exhibit: Exhibit): void {
  if (parent === window) return;
  const { store } = playground;
  let edition: number | undefined;
  /** As with an <input>, a host is not told of what it did itself. */
  let isHostsDoing = false;

  /** The source that is being made ready, which a later one overtakes. */
  let latest: SourceMessage | undefined;

  async function show(message: SourceMessage) {
    latest = message;
    const texts = [message.source.replace(/\r\n?/g, "\n"), message.original];
    const [source, original] = await Promise.all(texts.map((text) => text && handoutOf(text)));
    if (latest !== message) return;
    if (source === undefined || (message.original && original === undefined)) {
      const action = { label: "Try again", run: () => show(message) };
      return store.setState({ notice: { text: "The engine could not be loaded.", action } });
    }
    [edition, isHostsDoing] = [message.edition, true];
    exhibit.showSource(source, original ?? source, message.policies);
    isHostsDoing = false;
  }

  addEventListener("message", (event) => {
    const message = readFromHost(event, parent);
    if (message?.type === "theme") showTheme(message.theme);
    if (message?.type === "saved") store.setState({ canSave: message.isSaved });
    if (message?.type === "source") void show(message);
  });

  store.subscribe(({ source }, previous) => {
    const isEdit = source !== previous.source && previous.opening > 0 && !isHostsDoing;
    const isOriginal = source === exhibit.original;
    if (isEdit) post(parent, { type: "change", source, edition, isOriginal });
  });

  resultsOf(playground).subscribe(({ report }, previous) => {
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
