/** The search dialog. Its index and its ranking are fetched when it first opens. */

import type * as Ranking from "./ranking.ts";
import type { Hit, Rank } from "./ranking.ts";

/** Set by the ranking's script. */
declare const ranking: typeof Ranking;

const MOST_SHOWN = 20;

export function offerSearch(): void {
  const button = document.querySelector<HTMLElement>("button.find");
  const dialog = document.querySelector<HTMLDialogElement>("dialog.search");
  const input = dialog?.querySelector("input");
  const [status, list] = [dialog?.querySelector("p"), dialog?.querySelector("ul")];
  if (!button || !dialog || !input || !status || !list) return;
  const index = new URL(dialog.dataset.index ?? "", location.href);
  let loading: Promise<Rank> | undefined;

  const show = async () => {
    try {
      loading ??= loadRanking(index, dialog.dataset.script ?? "");
      const { hits, total } = (await loading)(input.value, MOST_SHOWN);
      list.replaceChildren(...hits.map((hit) => item(hit, index)));
      status.textContent = input.value.trim() && count(total);
    } catch {
      loading = undefined;
      status.textContent = "The search could not load. Check your connection and type again.";
    }
  };
  const open = () => {
    dialog.showModal();
    input.select();
    show();
  };

  button.hidden = false;
  button.addEventListener("click", open);
  input.addEventListener("input", show);
  list.addEventListener("click", () => dialog.close());
  addEventListener("keydown", (event) => {
    const links = [...list.querySelectorAll("a")];
    const stops: HTMLElement[] = [input, ...links];
    const at = event.target instanceof HTMLElement ? stops.indexOf(event.target) : -1;
    if (!dialog.open && event.key === "/" && !event.ctrlKey && !event.metaKey) open();
    else if (at < 0) return;
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) links[0]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
}

async function loadRanking(index: URL, src: string): Promise<Rank> {
  const [passages] = await Promise.all([
    fetch(index).then((response) => response.json()),
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(element("script"), { src, onload, onerror }));
    }),
  ]);
  return ranking.ranker(passages);
}

function count(hits: number): string {
  if (hits > MOST_SHOWN) return `The best ${MOST_SHOWN} of ${hits} results`;
  return hits === 0
    ? "Nothing has any of those words."
    : hits === 1
      ? "1 result"
      : `${hits} results`;
}

function item({ address, place, heading, excerpt: [before, word, after] }: Hit, index: URL) {
  const text = element("span", before, element("mark", word), after);
  const link = element("a", element("small", place), " ", element("strong", heading), " ", text);
  link.href = new URL(`../${address}`, index).href;
  return element("li", link);
}

function element<K extends keyof HTMLElementTagNameMap>(tag: K, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
