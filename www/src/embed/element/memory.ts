/** A reader's edits, in the host page's own storage. Students keep these: never break version 1. */

/** Nothing for an element that does not remember. One with no name is known by what it shows. */
export function keyOf(element: Element): string | undefined {
  const name = nameOf(element);
  if (name === undefined) return undefined;
  const page = location.pathname.replace(/\/index\.html?$/, "/");
  const all = (element.getRootNode() as ParentNode).querySelectorAll(element.localName);
  const place = [...all].filter((other) => nameOf(other) === name).indexOf(element);
  return `skulk.embed.v1 ${page} ${name}${place > 0 ? ` ${place + 1}` : ""}`;
}

function nameOf(element: Element): string | undefined {
  const name = element.getAttribute("remember");
  if (name === null) return undefined;
  // Frameworks write a flag as "true".
  if (name !== "" && name !== "true") return name;
  return element.id || element.getAttribute("src") || digest(element.textContent ?? "");
}

/** FNV-1a, blind to layout. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (const letter of text.replace(/\s/g, "")) {
    hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  }
  return (hash >>> 0).toString(16);
}

export function recall(key: string | undefined): string | undefined {
  try {
    return key && (localStorage.getItem(key) ?? undefined);
  } catch {
    return undefined;
  }
}

/** Keeps the text, or with none forgets it. Says whether all is safe. */
export function remember(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return text === undefined;
  }
}
