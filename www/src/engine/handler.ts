/** The Worker's side of the protocol: carries out commands on a session. */

import type * as Wasm from "../../pkg/engine.js";
import type { Catalogue, Command, PlanView, Problem, Update } from "./protocol.ts";

/** The longest that a batch of ticks goes on, in ms, so that an edit never waits long. */
const SLICE = 6;
/** The same for a crowd. It is longer, or drawing would take more time than running. */
const CROWD_SLICE = 25;

/** The JavaScript side of the wasm module. */
export type Bindings = typeof Wasm;

export class CommandHandler {
  /** Hears an edit's plan before the rest of its update is made. */
  onPlan: ((plan: PlanView) => void) | undefined;
  readonly #engine: Bindings;
  #session: Wasm.Session;
  #seed: number;
  #isCrowd = false;
  #sentBackdrop: number | undefined;
  #sentRevision: number | undefined;
  /** Added to a restored session's revisions, so that they go on from the old session's. */
  #revisionsBefore = 0;

  constructor(engine: Bindings, seed: number) {
    this.#engine = engine;
    this.#session = new engine.Session(seed);
    this.#seed = seed;
  }

  get catalogue(): Catalogue {
    const { examples, highlights } = this.#engine;
    return { isComplete: true, examples: examples(), highlights: highlights() };
  }

  protected get session(): Wasm.Session {
    return this.#session;
  }

  handle(command: Command): Update {
    const answer =
      "method" in command
        ? Reflect.apply(this.#session[command.method], this.#session, command.args)
        : undefined;
    if (command.kind === "ask") return { answer };
    const { problems, ...applied } = this.#apply(command) ?? {};
    const update: Update = { answer, ...applied, view: this.#session.view() };
    if (command.kind === "edit" && update.view) this.onPlan?.(update.view.plan);
    if (problems && "source" in command) {
      const { source } = command;
      update.analysis = { source, problems, tokens: this.#engine.highlight(source) };
    }

    this.#isCrowd = update.view?.follow !== undefined;
    if (update.view) update.view.revision += this.#revisionsBefore;
    if (update.view && update.view.revision !== this.#sentRevision) {
      this.#sentRevision = update.view.revision;
      update.journal = this.#session.journal();
    }
    const scene = this.#session.scene(this.#sentBackdrop);
    if (scene) {
      this.#sentBackdrop = scene.backdropKey;
      update.scene = { backdrop: scene.takeBackdrop(), shapes: scene.takeShapes() };
      scene.free();
    }
    return update;
  }

  #apply(command: Command): (Update & { problems?: Problem[] }) | undefined {
    const session = this.#session;
    const { Session } = this.#engine;
    switch (command.kind) {
      case "edit":
        return { problems: session.edit(command.source) };
      case "load":
        // A new session, or a file with errors would be shown beside another file's run.
        this.#replace(new Session(this.#seed));
        return { problems: this.#session.load(command.source) };
      case "advance": {
        const deadline = performance.now() + (this.#isCrowd ? CROWD_SLICE : SLICE);
        let left = command.ticks;
        while (left-- > 0 && session.advance(1) > 0 && performance.now() < deadline);
        break;
      }
      case "step":
        session.advance(1);
        break;
      case "seek":
        return session.approach(command.tick) ? undefined : { isOnTheWay: true };
      case "restart":
        session.restart();
        break;
      case "seed":
        this.#seed = command.seed;
        session.setSeed(command.seed);
        break;
      case "select":
        session.select(command.agent);
        return { hasSelected: true };
      case "pick":
        return { hasSelected: session.pick(command.x, command.y) };
      case "restore": {
        const { journal, tick, lastTick, selected, revision = 0 } = command.checkpoint;
        // Go to the furthest tick first, so that the timeline keeps its length.
        const restored = Session.restore(journal, lastTick);
        this.#seed = journal.seed;
        this.#replace(restored ?? new Session(this.#seed));
        if (!restored) return { isPostponed: true };
        this.#revisionsBefore = revision;
        this.#session.seek(tick);
        this.#session.select(selected);
        break;
      }
    }
    return undefined;
  }

  #replace(session: Wasm.Session): void {
    this.#session.free();
    this.#session = session;
    this.#sentRevision = undefined;
    this.#revisionsBefore = 0;
  }
}
