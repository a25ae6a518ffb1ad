/** What an embed was given to show, which is what Reset goes back to. */

import type { Link } from "../../pkg/engine.js";
import { openFragment } from "../features/share/links.ts";
import { resultsOf } from "../features/tests/results.ts";
import type { Playground } from "../state/playground.ts";
import type { Options } from "./options.ts";
import { until } from "./until.ts";

export class Exhibit {
  readonly #playground: Playground;
  readonly #options: Options;
  /** Nothing stands for the front page's example. */
  #original: Link | undefined;

  constructor(playground: Playground, options: Options) {
    this.#playground = playground;
    this.#options = options;
  }

  get original(): string | undefined {
    return this.#original?.source;
  }

  /** Shows the front page's example, which comes with the engine. */
  async showExample(): Promise<void> {
    await until(this.#playground.store, ({ examples }) => examples.length > 0);
    this.#open(undefined);
  }

  /** Shows what the address carries. One that cannot be read leaves a notice that says why. */
  async showLink(hash: string): Promise<void> {
    const { store, actions } = this.#playground;
    store.setState({ playing: this.#options.plays });
    if (!(await openFragment(this.#playground, hash))) return;
    this.#setOriginal(store.getState().linked);
    actions.setSeed(this.#seedOf(this.#original));
  }

  /** Any source after the first comes as an edit, so that the reader can undo it. */
  showSource(source: string, original: string, policies?: string[]): void {
    const { store, actions } = this.#playground;
    const link = {
      seed: this.#original?.seed,
      moment: undefined,
      policies: policies ?? this.#original?.policies,
    };
    this.#setOriginal({ ...link, source: original });
    if (store.getState().opening === 0) {
      this.#open({ ...link, source });
    } else {
      actions.edit(source);
      for (const policy of policies ?? []) void actions.givePolicy(policy);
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

  #setOriginal(link: Link | undefined): void {
    this.#original = link;
    resultsOf(this.#playground).setState({ exercise: link?.source });
  }

  /** A moment is of one seed's run. */
  #seedOf(link: Link | undefined): number {
    return (link?.moment ? undefined : this.#options.seed) ?? link?.seed ?? 1;
  }

  #open(link: Link | undefined): void {
    const { store, actions } = this.#playground;
    const seed = this.#seedOf(link);
    store.setState({ playing: this.#options.plays, speed: 1 });
    if (link) {
      void actions.openLink({ ...link, seed });
    } else {
      void actions.open(undefined);
      actions.setSeed(seed);
    }
  }
}
