/** The files that the site is made from, by their paths from the top of the repository. */

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Repository {
  /** The paths in a folder, in order. None if it is not one. */
  list(folder: string): string[];
  /** Undefined if it is not a file. */
  read(path: string): Buffer | undefined;
}

export function repositoryAt(root: string): Repository {
  const stat = (path: string) =>
    existsSync(join(root, path)) ? statSync(join(root, path)) : undefined;
  return {
    list(folder) {
      const names = stat(folder)?.isDirectory() ? readdirSync(join(root, folder)) : [];
      return names.sort().map((name) => `${folder}/${name}`);
    },
    read: (path) => (stat(path)?.isFile() ? readFileSync(join(root, path)) : undefined),
  };
}

/** The same text whatever line ends the checkout has. */
export function textOf(bytes: Buffer): string {
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}
