import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** `cargo xtask` sets CHROMIUM. Without it, look on PATH, then leave the choice to Playwright. */
export function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM || candidates.find((path) => existsSync(path));
}
