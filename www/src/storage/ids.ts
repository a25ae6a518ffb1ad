export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** FNV-1a. Stored names are made with it, so it never changes. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(16);
}
