/** Links made and read with zlib, as any other program would. */

import { deflateRawSync, inflateRawSync } from "node:zlib";

export function fragmentOf(contents: object): string {
  return `#v1=${deflateRawSync(JSON.stringify(contents)).toString("base64url")}`;
}

export function contentsOf(link: string): Record<string, unknown> {
  const packed = Buffer.from(link.slice(link.indexOf("#v1=") + 4), "base64url");
  return JSON.parse(inflateRawSync(packed).toString());
}
