/** What a build knows of itself. */

import { readFileSync } from "node:fs";

/** The workspace's version, which `skulk --version` prints too. */
export const VERSION = readVersion();

function readVersion(): string {
  const manifest = readFileSync(new URL("../../Cargo.toml", import.meta.url), "utf8");
  const version = manifest.match(/^\[workspace\.package\][^[]*?^version = "(.+)"/m)?.[1];
  if (!version) throw new Error("Cargo.toml gives the workspace no version");
  return version;
}

/** The folder that `SKULK_SITE` names, or "". A copy on a disk makes its links lead there. */
export function publishedAddress(given = process.env.SKULK_SITE): string {
  if (!given) return "";
  if (!/^https?:\/\/[^?#]+$/.test(given) || !URL.canParse(given)) {
    throw new Error(`SKULK_SITE is "${given}": give an address like https://example.org/skulk/`);
  }
  return new URL(given).href.replace(/\/?$/, "/");
}
