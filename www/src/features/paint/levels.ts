/** The texts that one file's level has had, for an Undo that leaves the rest of the source alone. */

export type Way = "undo" | "redo";

/** A level's text can be most of a megabyte. */
const MOST = 100;

export class Levels {
  #texts: string[] = [];
  #at = -1;

  /** The level one step from the present one, if there is one. */
  next(way: Way): string | undefined {
    return this.#texts[this.#at + (way === "undo" ? -1 : 1)];
  }

  step(way: Way): void {
    this.#at += way === "undo" ? -1 : 1;
  }

  /** A new level, after which nothing can be redone. */
  add(text: string): void {
    if (text === this.#texts[this.#at]) return;
    this.#texts = [...this.#texts.slice(0, this.#at + 1), text].slice(-MOST);
    this.#at = this.#texts.length - 1;
  }

  /** The level as the editor has left it, where a stroke can be undone and redone too. */
  notice(text: string): void {
    const way = (["undo", "redo"] as const).find((way) => this.next(way) === text);
    if (way) this.step(way);
    else this.add(text);
  }
}
