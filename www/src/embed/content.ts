/** What an embed was given to show, which is what Reset goes back to. */

import { createStore } from "zustand/vanilla";
import type { Link } from "../../pkg/engine.js";
import { openFragment } from "../features/share/links.ts";
import { resultsOf } from "../features/tests/results.ts";
import type { Playground } from "../state/playground.ts";
import type { ReadonlyStore } from "../state/store.ts";
import { until } from "../state/until.ts";
import { handoutOfLink } from "./handout.ts";
import type { EarlierVersion } from "./messages.ts";
import { followMission, type Mission } from "./mission.ts";
import type { Options } from "./options.ts";

const CLEARED = "Your edits are cleared.";
/** By name, so that a host's page does not change when the playground's front page does. */
const DEFAULT_EXAMPLE = { kind: "example", id: "infiltration" } as const;

interface Versions {
  /** What the host has stored, if it remembers. */
  remembered?: EarlierVersion[];
  /** What has been replaced on this visit, latest first. */
  cleared: EarlierVersion[];
}

export class EmbedContent {
  readonly #versions = createStore<Versions>(() => ({ cleared: [] }));
  readonly versions: ReadonlyStore<Versions> = this.#versions;
  /** Whether the source is being replaced whole, and not typed in. */
  isReplacing = false;
  readonly mission: ReadonlyStore<Mission> | undefined;
  readonly #playground: Playground;
  readonly #options: Options;
  /** With none, the default example is shown. */
  #original: Link | undefined;

  constructor(playground: Playground, options: Options) {
    this.#playground = playground;
    this.#options = options;
    this.mission = options.mission ? followMission(playground, options.mission) : undefined;
  }

  get original(): string | undefined {
    return this.#original?.source;
  }

  /** Shows the default example, which comes with the engine. */
  async showExample(): Promise<void> {
    await until(this.#playground.store, ({ examples }) => examples.length > 0);
    this.#open(undefined);
  }

  /** Shows what the address carries. One that cannot be read leaves a notice that says why. */
  async showLink(hash: string): Promise<void> {
    const { store, actions } = this.#playground;
    actions.setPlaying(this.#options.plays);
    const forReaders = (link: Link) => handoutOfLink(this.#playground, link);
    if (!(await openFragment(this.#playground, hash, forReaders))) return;
    this.#setOriginal(store.getState().linked);
    actions.setSeed(this.#seedOf(this.#original));
  }

  /** Any source after the first comes as an edit, so that the reader can undo it. */
  showSource(source: string, original: string, given?: string[], own: string[] = []): void {
    const { store, actions } = this.#playground;
    const policies = given ?? this.#original?.policies ?? [];
    const link = { seed: this.#original?.seed, moment: undefined, policies };
    this.#setOriginal({ ...link, source: original });
    if (store.getState().openCount === 0) {
      this.#open({ ...link, source, policies: [...policies, ...own] });
    } else {
      actions.setHostOrigin(original);
      actions.edit(source);
      void actions.givePolicies([...(given ?? []), ...own]);
      actions.restart();
    }
    if (own.length > 0) actions.markPoliciesOwn();
  }

  setRemembered(remembered: EarlierVersion[]): void {
    this.#versions.setState({ remembered });
  }

  reset(): void {
    const { store, actions } = this.#playground;
    const { notice } = store.getState();
    const cleared = this.#replace(() => this.#open(this.#original));
    const action = cleared && { label: "Undo", run: () => this.bringBack(cleared) };
    // A second click has nothing to clear, and must not take the first one's Undo away.
    const kept = notice?.text === CLEARED ? notice : undefined;
    const next = action ? { text: CLEARED, action } : kept;
    if (next) actions.notify(next);
    else actions.dismissNotice();
  }

  bringBack({ source, policies }: EarlierVersion): void {
    const { actions } = this.#playground;
    this.#replace(() => actions.edit(source));
    for (const policy of policies) void actions.usePolicy(policy);
    actions.dismissNotice();
  }

  /** Makes the change. If that replaces the reader's own version, keeps that version and gives it. */
  #replace(change: () => void): EarlierVersion | undefined {
    const { store } = this.#playground;
    const { source, policies, hasOwnPolicy, origin } = store.getState();
    this.isReplacing = true;
    change();
    this.isReplacing = false;
    if (source === origin && !hasOwnPolicy) return undefined;
    const version = { source, policies: hasOwnPolicy ? policies : [], savedAt: Date.now() };
    this.#versions.setState(({ cleared }) => ({ cleared: [version, ...cleared] }));
    return version;
  }

  #setOriginal(link: Link | undefined): void {
    this.#original = link;
    resultsOf(this.#playground).setExercise(link?.source);
  }

  /** A moment belongs to the run of one seed, so the `seed` option does not apply to it. */
  #seedOf(link: Link | undefined): number {
    return (link?.moment ? undefined : this.#options.seed) ?? link?.seed ?? 1;
  }

  #open(link: Link | undefined): void {
    const { actions } = this.#playground;
    const seed = this.#seedOf(link);
    actions.setSpeed(1);
    actions.setPlaying(this.#options.plays);
    if (link) {
      void actions.openLink({ ...link, seed, origin: this.original });
    } else {
      void actions.open(DEFAULT_EXAMPLE);
      actions.setSeed(seed);
    }
  }
}
