/** Turns the links of the repository's Markdown into links of the site. */

import { posix } from "node:path";
import type { Page } from "./pages.ts";
import { type Repository, textOf } from "./repository.ts";

/** What is wrong with a piece of Markdown. Whoever catches it knows the place. */
export class Fault extends Error {}

const OTHER_ORIGIN = /^([a-z][a-z\d+.-]*:|\/\/)/i;
const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;

/** The way from one address of the site to another, which holds under any sub-path. */
export function relative(from: string, to: string): string {
  const path = posix.relative(`/${posix.dirname(from)}`, `/${to}`);
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Where the site keeps a copy of a file of the repository. Some hosts hide names with a dot first. */
export function copyAddress(file: string): string {
  return `files/${file.replace(/(^|\/)\./g, "$1")}`;
}

export class Links {
  /** The files that pages use as they are, and those that get a page to be read on. */
  readonly copies = new Map<string, Buffer>();
  readonly listings = new Map<string, string>();
  readonly #repository: Repository;
  readonly #pages: Page[];

  constructor(repository: Repository, pages: Page[]) {
    this.#repository = repository;
    this.#pages = pages;
  }

  link(from: Page, href: string): string {
    if (OTHER_ORIGIN.test(href)) return href;
    const [path = "", anchor] = href.split("#");
    const file = path ? resolve(from, path) : from.file;
    const page = this.#pageFor(file);
    if (page) {
      if (anchor && !page.headings.some(({ id }) => id === decodeURIComponent(anchor))) {
        throw new Fault(`${page.file} has no heading for \`#${anchor}\``);
      }
      return (path && relative(from.address, page.address)) + (anchor ? `#${anchor}` : "");
    }
    const copy = this.copy(from, path);
    if (PICTURE.test(file) || this.#read(file).includes(0)) return copy;
    this.listings.set(file, this.text(from, path));
    return `${copy}.html`;
  }

  copy(from: Page, href: string): string {
    const file = resolve(from, href);
    this.copies.set(copyAddress(file), this.#read(file));
    return relative(from.address, copyAddress(file));
  }

  /** Adds a file that the repository does not have, and gives the way to it. */
  add(from: Page, address: string, text: string): string {
    this.copies.set(address, Buffer.from(text));
    return relative(from.address, address);
  }

  text(from: Page, href: string): string {
    return textOf(this.#read(resolve(from, href)));
  }

  /** A folder stands for its README, as on a forge, and the project's for the manual's front. */
  #pageFor(path: string): Page | undefined {
    const files = path === "README.md" ? ["docs/README.md"] : [path, `${path}/README.md`];
    return this.#pages.find(({ file }) => files.includes(file));
  }

  #read(file: string): Buffer {
    const bytes = this.#repository.read(file);
    if (!bytes) throw new Fault(`there is no file ${file}`);
    return bytes;
  }
}

function resolve(from: Page, href: string): string {
  if (OTHER_ORIGIN.test(href)) {
    throw new Fault(`the site asks no other origin for anything, so it cannot show ${href}`);
  }
  const folder = href.startsWith("/") ? "." : posix.dirname(from.file);
  const file = posix.join(folder, decodeURIComponent(href)).replace(/\/$/, "");
  if (file.startsWith("..")) throw new Fault(`${href} is outside the repository`);
  return file;
}
