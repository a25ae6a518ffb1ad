import { extname, resolve } from "node:path";
import { build, type Connect, type Plugin, type ResolvedConfig } from "vite";
import { loadEngine } from "./engine.ts";
import { SCRIPT, SEARCH_SCRIPT, STYLE } from "./layout.ts";
import { MOVED } from "./moved.ts";
import { repositoryAt } from "./repository.ts";
import { buildPages, type Files } from "./site.ts";

/** Adds the course, from `examples/lessons` and `examples/missions`, and the manual, from `docs`, to the site. */
export function sitePages(): Plugin {
  let config: ResolvedConfig;
  const make = async (): Promise<Files> => {
    const repository = repositoryAt(resolve(config.root, ".."));
    const { files, faults } = buildPages(repository, await loadEngine(config.root), MOVED);
    // A test fails on these. A slip in the docs should not keep the playground from building.
    for (const fault of faults) config.logger.warn(fault);
    const client = await buildClient(config, "main", SCRIPT);
    return new Map([...files, ...client, ...(await buildClient(config, "ranking", SEARCH_SCRIPT))]);
  };
  return {
    name: "site-pages",
    configResolved(resolved) {
      config = resolved;
    },
    async generateBundle() {
      for (const [fileName, source] of await make()) {
        this.emitFile({ type: "asset", fileName, source });
      }
    },
    configurePreviewServer(server) {
      server.middlewares.use(addSlash);
    },
    configureServer(server) {
      let files: Files | undefined;
      server.middlewares.use(addSlash);
      server.middlewares.use(async ({ url = "" }, response, next) => {
        const address = url
          .match(/^\/((?:learn|docs|files)\/[^?]*)/)?.[1]
          ?.replace(/\/$/, "/index.html");
        if (!address) return next();
        try {
          if (!files || address.endsWith(".html")) files = await make();
          const body = files.get(decodeURIComponent(address));
          if (body === undefined) return next();
          response.setHeader("content-type", TYPES[extname(address)] ?? "text/plain").end(body);
        } catch (error) {
          next(error);
        }
      });
    },
  };
}

/** As a static host does for a folder. Vite would answer with the playground. */
const addSlash: Connect.NextHandleFunction = ({ url = "" }, response, next) => {
  if (/^\/(learn|learn\/missions|docs)$/.test(url))
    response.writeHead(302, { location: `${url}/` }).end();
  else next();
};

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/**
 * A build of its own, so that the playground's chunks stay as they are. The script is a classic
 * one, so that it can set the theme before the first paint. What it exports is the global `name`.
 */
async function buildClient(
  { root }: ResolvedConfig,
  name: string,
  address: string,
): Promise<Files> {
  const results = await build({
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      write: false,
      target: "es2022",
      lib: { entry: `site/client/${name}.ts`, formats: ["iife"], name, cssFileName: "site" },
    },
  });
  const outputs = [results].flat().flatMap((result) => ("output" in result ? result.output : []));
  return new Map(
    outputs.map((file) => (file.type === "chunk" ? [address, file.code] : [STYLE, file.source])),
  );
}
