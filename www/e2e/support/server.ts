import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../../dist");
/** Every test runs under a sub-path, with nothing at all outside it. */
export const SUB_PATH = "/courses/game-ai/skulk/";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".wasm": "application/wasm",
};

/**
 * Serves the built site on a free local port, as a plain file host would. A crude one has no index
 * for a folder, and does not know wasm.
 */
export async function serveSite({ isCrude = false } = {}): Promise<{ url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const index = pathname.endsWith("/") && !isCrude ? "index.html" : "";
    const file = pathname.slice(SUB_PATH.length) + index;
    const type = isCrude && file.endsWith(".wasm") ? undefined : TYPES[extname(file)];
    const body =
      pathname.startsWith(SUB_PATH) && (await readFile(join(DIST, file)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "content-type": type ?? "text/plain" });
    response.end(body || "Not found");
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close() };
}
