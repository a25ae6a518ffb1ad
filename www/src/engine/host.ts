/** The Worker's side of the protocol: carries out commands on a session. */

import { examples, highlight, highlights, Session } from "../../pkg/engine.js";
import type { Analysis, Catalogue, Command, Problem, Update } from "./protocol.ts";

/** The longest that a batch of ticks goes on, in ms, so that an edit never waits long. */
const SLICE = 6;

export function catalogue(): Catalogue {
  return { examples: examples(), highlights: highlights() };
}

export class Host {
  #session: Session;
  #seed: number;
  #sentBackdrop: number | undefined;
  #sentRevision: number | undefined;

  constructor(seed: number) {
    this.#session = new Session(seed);
    this.#seed = seed;
  }

  handle(command: Command): Update {
    const answer =
      "method" in command
        ? Reflect.apply(this.#session[command.method], this.#session, command.args)
        : undefined;
    if (command.kind === "ask") return { answer };
    const update: Update = { answer, analysis: this.#apply(command), view: this.#session.view() };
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

  #apply(command: Command): Analysis | undefined {
    const session = this.#session;
    switch (command.kind) {
      case "edit":
        return analyse(command.source, session.edit(command.source));
      case "load":
        // A new session, or a file with errors would be shown beside another file's run.
        this.#replace(new Session(this.#seed));
        return analyse(command.source, this.#session.load(command.source));
      case "advance": {
        const deadline = performance.now() + SLICE;
        let left = command.ticks;
        while (left-- > 0 && session.advance(1) > 0 && performance.now() < deadline);
        break;
      }
      case "step":
        session.advance(1);
        break;
      case "seek":
        session.seek(command.tick);
        break;
      case "restart":
        session.restart();
        break;
      case "seed":
        this.#seed = command.seed;
        session.setSeed(command.seed);
        break;
      case "select":
        session.select(command.agent);
        break;
      case "pick":
        session.pick(command.x, command.y);
        break;
      case "restore": {
        const { journal, tick, lastTick, selected } = command.checkpoint;
        // By way of the furthest tick, so that the timeline keeps its length.
        this.#replace(Session.restore(journal, lastTick));
        this.#session.seek(tick);
        this.#session.select(selected);
        break;
      }
    }
    return undefined;
  }

  #replace(session: Session): void {
    this.#session.free();
    this.#session = session;
    this.#sentRevision = undefined;
  }
}

function analyse(source: string, problems: Problem[]): Analysis {
  return { source, problems, tokens: highlight(source) };
}
