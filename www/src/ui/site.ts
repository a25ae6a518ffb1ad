/** Which Skulk this is, and where its other pages are. The build fills in both. */

export const VERSION: string = import.meta.env.SKULK_VERSION;

/** Where this build is published, if `SKULK_SITE` said so. */
export const PUBLISHED: string = import.meta.env.SKULK_SITE;

/** Whether this is `grade/index.html`, which is the playground's page one folder down. */
export const IS_IN_GRADE_FOLDER = globalThis.document?.documentElement.dataset.page === "grade";

/** Another page of the site, such as `learn/`. A lone skulk.html has none, unless it is published. */
export function sitePage(path: string): string | undefined {
  if (!import.meta.env.SKULK_ONE_FILE) return `${IS_IN_GRADE_FOLDER ? ".." : "."}/${path}`;
  return PUBLISHED ? PUBLISHED + path : undefined;
}

/** A lone skulk.html is its own grading page. */
export const GRADING_PAGE = import.meta.env.SKULK_ONE_FILE ? "?grade" : "./grade/index.html";
