import type { Plugin } from "vite";
import { classicScript } from "./bundle.ts";
import { VERSION } from "./release.ts";

/** Puts `embed.js`, which defines `<skulk-playground>`, at the site's root. */
export function embedScript(): Plugin {
  let root = "";
  const make = async () =>
    `/*! Skulk ${VERSION} */\n${await classicScript(root, `${root}/src/embed/element/define.ts`)}`;

  return {
    name: "skulk-embed-script",
    configResolved(config) {
      root = config.root;
    },
    configureServer(server) {
      server.middlewares.use("/embed.js", (_, response, next) => {
        response.setHeader("content-type", "text/javascript");
        make().then((script) => response.end(script), next);
      });
    },
    async generateBundle() {
      this.emitFile({ type: "asset", fileName: "embed.js", source: await make() });
    },
  };
}
