/** What an embed was given to show, which is what Reset goes back to. */

import { withFile } from "../state/drafts.ts";
import type { Playground } from "../state/playground.ts";
import type { Options } from "./options.ts";

type Link = { source: string; seed?: number };

export class Exhibit {
  readonly #playground: Playground;
  readonly #options: Options;
  /** Nothing stands for the front page's example. */
  #original: Link | undefined;

  constructor(playground: Playground, options: Options) {
    this.#playground = playground;
    this.#options = options;
  }

  /** Any source after the first comes as an edit, so that the reader can undo it. */
  showSource(source: string, original: string): void {
    const { store, actions } = this.#playground;
    this.#original = { source: original, seed: this.#original?.seed };
    if (store.getState().drafts.length === 0) {
      this.#open({ ...this.#original, source });
    } else {
      actions.edit(source);
      actions.restart();
    }
  }

  reset(): void {
    const { store, actions } = this.#playground;
    const { source } = store.getState();
    this.#open(this.#original);
    const action = { label: "Undo", run: () => actions.edit(source) };
    const isLost = source !== store.getState().source;
    store.setState({ notice: isLost ? { text: "Your edits are cleared.", action } : undefined });
  }

  #open(link: Link | undefined): void {
    const { store, actions } = this.#playground;
    const seed = this.#options.seed ?? link?.seed ?? 1;
    store.setState({ playing: this.#options.plays, speed: 1 });
    actions.setSeed(seed);
    const { drafts, open } = withFile(store.getState(), "domain", link?.source ?? "");
    store.setState({ drafts });
    actions.open(open);
  }
}
