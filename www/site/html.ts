/** Markup that keeps text as text. */

export class Html {
  readonly text: string;

  /** Takes `text` for markup as it stands. */
  constructor(text: string) {
    this.text = text;
  }
}

type Part = Html | string | number | false | undefined | Part[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function markup(part: Part): string {
  if (part instanceof Html) return part.text;
  if (Array.isArray(part)) return part.map(markup).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);
}

/** A template whose strings are escaped, and whose `false` and `undefined` are left out. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(template.map((piece, index) => piece + markup(parts[index])).join(""));
}
