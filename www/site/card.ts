/** What a chat or a forum shows for a pasted link: Open Graph's tags, and the Twitter card's. */

import type { Plugin } from "vite";
import { publishedAddress } from "../plugins/release.ts";
import { type Html, html } from "./html.ts";
import { relative } from "./links.ts";

/** In `public`. `npm run screenshot` makes it. */
export const CARD = { address: "card.png", width: 1200, height: 630 };

const ABOUT_THE_PICTURE = "The Skulk playground: a spy’s brain beside the level that it is in.";

interface Linked {
  address: string;
  title: string;
  summary: string;
}

/**
 * Open Graph asks for an absolute address, which only a build that knows its `site` can give. There
 * is no `og:url`, as a reader would take it in place of a link that holds a source.
 */
export function cardTags({ address, title, summary }: Linked, site = publishedAddress()): Html {
  return html`<meta property="og:type" content="website">
<meta property="og:site_name" content="Skulk">
<meta property="og:title" content="${title}">
<meta property="og:description" content="${summary}">
<meta property="og:image" content="${site ? site + CARD.address : relative(address, CARD.address)}">
<meta property="og:image:width" content="${CARD.width}">
<meta property="og:image:height" content="${CARD.height}">
<meta property="og:image:alt" content="${ABOUT_THE_PICTURE}">
<meta name="twitter:card" content="summary_large_image">`;
}

/** Gives the playground's own page the tags, from its title and description. */
export function frontCard(): Plugin {
  return {
    name: "skulk-front-card",
    transformIndexHtml: {
      // After Vite has looked for assets, or it would take the picture for one.
      order: "post",
      handler(page) {
        const title = page.match(/<title>(.+)<\/title>/)?.[1];
        const summary = page.match(/<meta name="description" content="(.+)">/)?.[1];
        if (!title || !summary) throw new Error("index.html needs a title and a description");
        const tags = cardTags({ address: "index.html", title, summary });
        return page.replace("</head>", () => `${tags.text}\n</head>`);
      },
    },
  };
}
