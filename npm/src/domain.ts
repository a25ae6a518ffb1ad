import { RawDomain } from "../pkg/skulk.js";
import { checked } from "./checks.js";
import { requireReady } from "./init.js";
import type { Problem } from "./types.js";

/** A `.skulk` file that has compiled. It names no `world`, since your game is its world. */
export class Domain {
  /** What compiles, but is probably not what was meant. */
  readonly warnings: readonly Problem[];
  /**
   * The names on the file's `agent` lines, which are what `spawn` takes. An `agent each` line gives
   * the names of its type's objects, or the name of a `sense type`.
   */
  readonly kinds: readonly string[];
  /** The operators that the file declares, and those of its map that its actions do. */
  readonly operators: readonly string[];
  /** The file's `sense function`s, and the functions of its map that its brains use. */
  readonly functions: readonly string[];
  /** @internal */
  readonly raw: RawDomain;

  /**
   * Compiles a text, or the bytes of a file in UTF-8, UTF-16 or Windows-1252.
   *
   * @throws A `SkulkError` whose `problems` have lines and columns.
   */
  constructor(source: string | Uint8Array | ArrayBuffer) {
    requireReady();
    const given = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
    this.raw = ArrayBuffer.isView(given)
      ? RawDomain.from_bytes(new Uint8Array(given.buffer, given.byteOffset, given.byteLength))
      : RawDomain.from_source(checked(given, "string", "a source that is not bytes"));
    this.warnings = this.raw.warnings();
    this.kinds = this.raw.kinds();
    this.operators = this.raw.operators();
    this.functions = this.raw.functions();
  }
}
