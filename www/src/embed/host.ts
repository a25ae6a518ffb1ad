/** The embed's side of its talk with the page around it. */

import { showTheme } from "../features/theme/theme.ts";
import type { Playground } from "../state/playground.ts";
import type { Exhibit } from "./exhibit.ts";
import { post, readFromHost } from "./messages.ts";

export function joinHost(playground: Playground, exhibit: Exhibit): void {
  if (parent === window) return;
  const { store } = playground;
  let edition: number | undefined;
  /** As with an <input>, a host is not told of what it did itself. */
  let isHostsDoing = false;

  addEventListener("message", (event) => {
    const message = readFromHost(event, parent);
    if (message?.type === "theme") showTheme(message.theme);
    if (message?.type === "saved") store.setState({ canSave: message.isSaved });
    if (message?.type !== "source") return;
    const source = message.source.replace(/\r\n?/g, "\n");
    [edition, isHostsDoing] = [message.edition, true];
    exhibit.showSource(source, message.original ?? source);
    isHostsDoing = false;
  });

  store.subscribe(({ source }, previous) => {
    const isEdit = source !== previous.source && previous.opening > 0 && !isHostsDoing;
    if (isEdit) post(parent, { type: "change", source, edition });
  });
  post(parent, { type: "ready" });
}
