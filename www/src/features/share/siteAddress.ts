/** Where links to this Skulk lead. */

import { IS_IN_GRADE_FOLDER, PUBLISHED } from "../../ui/site.ts";

const isServed = () => /^https?:$/.test(location.protocol);

/** The part before the `#` in a link for other people. It is never a path on this computer's disk. */
export function siteAddress(): string {
  return isServed() ? ownAddress() : PUBLISHED || "skulk.html";
}

/** The same, for a link that is followed on this computer. */
export function ownAddress(): string {
  // A frame that was handed the page as text has no address at all.
  if (!isServed() && location.protocol !== "file:") return siteAddress();
  if (IS_IN_GRADE_FOLDER) return new URL("..", location.href).href;
  return location.href.replace(/[?#].*/s, "");
}

/** Whether `siteAddress` is no address at all, so that a link has to be pasted into a playground. */
export function isSiteNowhere(): boolean {
  return !URL.canParse(siteAddress());
}

/** Whether `siteAddress` is a file or a server that only this computer has. */
export function isSiteLocal(): boolean {
  return !/^https?:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])[:/])/.test(siteAddress());
}
