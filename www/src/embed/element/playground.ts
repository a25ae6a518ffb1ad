/** `<skulk-playground>`: finds its source, and hands it to a frame once it is nearly in sight. */

import { reasonOf } from "../../engine/reason.ts";
import { join } from "../../state/hddl.ts";
import type { Answer } from "../../storage/kinds.ts";
import { fromInline } from "../inline.ts";
import { type ChangeMessage, post, readFromEmbed } from "../messages.ts";
import { readPanes } from "../panes.ts";
import { Box } from "./box.ts";
import { CurrentAnswer } from "./currentAnswer.ts";
import { download, downloadPolicy } from "./download.ts";
import { identityOf } from "./identity.ts";

/** The addresses at which the playground may be found, in the order to try them. */
export const site: string[] = [];

/** The attributes that go to the frame as they are, in its query. */
const OPTIONS = ["panes", "seed", "paused", "theme", "title", "mission"];
/** How near to the screen an element loads. */
const NEAR = "200px";
/** How long a frame that has loaded may be silent before it counts as some other page, in ms. */
const SILENCE = 3000;
const NO_SOURCE =
  'This Skulk playground has no source. Give it a src, or put a <script type="text/skulk"> inside it.';

export class SkulkPlayground extends HTMLElement {
  static observedAttributes = ["src", "problem", "policy", "remember", ...OPTIONS];

  readonly #box = new Box(this);
  readonly #viewportObserver = new IntersectionObserver((entries) => this.#onVisibility(entries), {
    rootMargin: NEAR,
  });
  readonly #current = new CurrentAnswer({
    tellFrame: (message) => post(this.#box.window, message),
    followed: () => {
      this.#sendSource();
      this.#tell("skulk-change", { source: this.source });
    },
  });
  readonly #children = new MutationObserver(() => this.#onChildren());
  /** What `src` or the script inside gave, once that has been read. */
  #written: string | undefined;
  /** What the host last set `source` to. */
  #assigned: string | undefined;
  #phase: "far" | "near" | "found" | "ready" = "far";
  /** Counts loads, so that a slow one cannot overtake a later one. */
  #loads = 0;
  #edition = 0;
  /** The files that `policy` names, in base64. */
  #policies: string[] = [];

  constructor() {
    super();
    // A `source` property that was set before this script ran would hide the accessors.
    const early = Object.getOwnPropertyDescriptor(this, "source");
    if (early && Reflect.deleteProperty(this, "source")) this.source = early.value;
  }

  get source(): string {
    return this.#current.answer?.source ?? this.#original ?? this.#inline() ?? "";
  }

  set source(value: string) {
    // A page that supplies its exercise by script must not wipe the answer on every visit.
    const isStarter = this.#assigned === undefined && !this.#hasMarkup;
    this.#assigned = unix(String(value ?? ""));
    if (!isStarter && this.#assigned !== this.#current.answer?.source) {
      this.#keep({ source: this.#assigned, policies: [], isGiven: true }, true);
    }
    if (this.#box.window) this.#sendSource();
    else void this.#load();
  }

  connectedCallback(): void {
    addEventListener("message", this.#onMessage);
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    this.#applyStyle();
    this.#box.showText(this.#title);
    // Until the document is parsed, the script inside may be only half there.
    const watch = () => {
      if (!this.isConnected) return;
      this.#viewportObserver.observe(this);
      // So that `source` is the reader's, even if they never scroll here.
      void this.#current.recall(identityOf(this));
    };
    if (document.readyState !== "loading") watch();
    else document.addEventListener("readystatechange", watch, { once: true });
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#onMessage);
    this.#viewportObserver.disconnect();
    this.#current.close();
    this.#loads++;
    this.#phase = "far";
    this.#box.showText(this.#title);
  }

  /** Defining this lets `moveBefore` keep the frame, and the run in it. */
  connectedMoveCallback(): void {}

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    this.#applyStyle();
    if (name === "theme") {
      post(this.#box.window, { type: "theme", theme: value ?? "" });
      return;
    }
    const isAnotherText = name === "src" || name === "problem" || name === "remember";
    if (isAnotherText && (old !== null || this.#phase !== "far")) this.#current.startOver();
    if (name === "src" || name === "problem") this.#written = undefined;
    void this.#load();
  }

  /** What Reset goes back to. */
  get #original(): string | undefined {
    return this.#hasMarkup ? this.#written : this.#assigned;
  }

  get #hasMarkup(): boolean {
    return !!this.getAttribute("src") || this.#script !== null;
  }

  get #script(): Element | null {
    return this.querySelector('script[type="text/skulk" i]');
  }

  get #title(): string {
    return this.title ? `${this.title} (Skulk playground)` : "Skulk playground";
  }

  #inline(): string | undefined {
    const script = this.getAttribute("src") ? null : this.#script;
    return script ? fromInline(script.textContent ?? "") : undefined;
  }

  #applyStyle(): void {
    this.#box.applyStyle(
      readPanes(this.getAttribute("panes")).panes,
      this.getAttribute("theme") ?? "",
    );
  }

  #onVisibility(entries: IntersectionObserverEntry[]): void {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    this.#viewportObserver.disconnect();
    this.#phase = "near";
    void this.#load();
  }

  #onChildren(): void {
    const inline = this.#inline();
    if (inline === undefined || inline === this.#written) return;
    if (this.#phase !== "far" || this.#written !== undefined) this.#current.startOver();
    this.#written = undefined;
    void this.#load();
  }

  async #load(): Promise<void> {
    if (this.#phase === "far") return;
    const load = ++this.#loads;
    const src = this.getAttribute("src");
    this.#phase = "near";
    const recalled = this.#current.recall(identityOf(this));
    this.#box.showText("Loading the playground…");
    try {
      const written = this.#written ?? (src ? await this.#download(src) : this.#inline());
      if (load !== this.#loads) return;
      this.#written = written;
    } catch (error) {
      if (load !== this.#loads) return;
      const text = `Skulk could not load “${src}”: ${reasonOf(error)}.`;
      // A source that the host has set needs no file.
      if (this.#assigned === undefined) return this.#box.showFailure(text, () => this.#load());
    }
    try {
      const addresses = this.getAttribute("policy")?.match(/\S+/g) ?? [];
      const policies = await Promise.all(addresses.map(downloadPolicy));
      if (load !== this.#loads) return;
      this.#policies = policies;
    } catch (error) {
      const text = `Skulk could not load its policy: ${reasonOf(error)}.`;
      return load === this.#loads ? this.#box.showFailure(text, () => this.#load()) : undefined;
    }
    await recalled;
    if (load !== this.#loads) return;
    if (this.#original === undefined && this.#current.answer === undefined) {
      return this.#box.showFailure(NO_SOURCE);
    }
    this.#openFrame(site);
  }

  /** With a `problem`, `src` is an HDDL domain. */
  async #download(src: string): Promise<string> {
    const address = this.getAttribute("problem");
    const domain = unix(await download(src));
    if (!address) return domain;
    const problem = await download(address).catch((error) => {
      throw new Error(`for its problem “${address}”, ${reasonOf(error)}`);
    });
    return join({ domain, problem: unix(problem) });
  }

  #openFrame([page, ...others]: string[]): void {
    if (!page) {
      const text = `Skulk’s page at ${site[0]} is missing, or may not be shown inside this one.`;
      this.#box.showFailure(text, () => this.#load());
      return;
    }
    const query = new URLSearchParams({ embed: "wait" });
    for (const name of OPTIONS) {
      const value = this.getAttribute(name);
      if (value !== null) query.set(name, value);
    }
    const load = ++this.#loads;
    // A frame has no event for an error page or a refusal to be framed, so a timeout is used.
    const moveOn = () => load === this.#loads && this.#phase === "near" && this.#openFrame(others);
    this.#box.showFrame(`${page}?${query}`, this.#title, () => setTimeout(moveOn, SILENCE));
  }

  #sendSource(): void {
    if (this.#phase !== "ready") return;
    post(this.#box.window, {
      type: "source",
      source: this.source,
      isReaders: !!this.#current.answer && !this.#current.answer.isGiven,
      original: this.#original,
      edition: ++this.#edition,
      policies: this.#policies,
      ownPolicies: this.#current.answer?.policies,
    });
  }

  readonly #onMessage = (event: MessageEvent) => {
    const message = readFromEmbed(event, this.#box.window);
    if (message?.type === "found") {
      this.#phase = "found";
    } else if (message?.type === "ready") {
      this.#phase = "ready";
      post(this.#box.window, { type: "theme", theme: this.getAttribute("theme") ?? "" });
      this.#sendSource();
      void this.#current.sendVersions();
    } else if (message?.type === "versions?") {
      void this.#current.sendVersions();
    } else if (message?.type === "change") {
      this.#onChange(message);
    } else if (message?.type === "policies") {
      const { policies } = message;
      const present = this.#current.answer ?? { source: this.source, isGiven: true };
      this.#keep({ ...present, policies }, policies.length === 0);
    } else if (message?.type === "outcome") {
      const { outcome, ticks, seed, metrics, reason } = message;
      this.#tell("skulk-outcome", { outcome, ticks, seed, metrics, reason });
    } else if (message?.type === "tests") {
      const { source, passed, tests, notes } = message;
      this.#tell("skulk-tests", { source, passed, tests, notes });
    }
  };

  #tell(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #onChange({ source, edition, isOriginal, isReplacement }: ChangeMessage): void {
    const policies = this.#current.answer?.policies ?? [];
    if (edition !== this.#edition) {
      this.#current.setAside({ source, policies });
      return;
    }
    // The frame's original lacks any hidden items that ours has.
    const given = isOriginal && this.#original !== undefined && { source: this.#original };
    this.#keep(given ? { ...given, policies, isGiven: true } : { source, policies }, isReplacement);
    this.#tell("skulk-change", { source });
  }

  #keep(answer: Answer, isReplacement?: boolean): void {
    const isOwn = answer.source !== this.#original || answer.policies.length > 0;
    this.#current.keep(isOwn ? answer : undefined, isReplacement);
  }
}

/** The editor has only one kind of line break, and its text is compared with these. */
function unix(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
