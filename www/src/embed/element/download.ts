import detect from "detect-file-encoding-and-language";
import { toBase64 } from "../../engine/base64.ts";

/** More than any source within the limit, in any encoding. */
const TOO_LARGE = 4 << 20;

/** Fetches a `src` as the host page. Its errors end a sentence that says what could not be loaded. */
export async function download(src: string): Promise<string> {
  const bytes = await fetchBytes(src);
  if (bytes.length > TOO_LARGE) throw new Error("it is larger than a source may be, 1 MiB");
  // It names no encoding for a text that is not Unicode and whose language it cannot tell.
  const { encoding } = await detect(new Blob([bytes]));
  const text = new TextDecoder(encoding ?? "windows-1252").decode(bytes);
  if (text.includes("\0")) {
    throw new Error(
      "it is not a text file, or is UTF-16 with no byte-order mark: save it as UTF-8",
    );
  }
  // Many hosts answer a wrong address with their front page.
  if (/^\s*<(!doctype|html)/i.test(text)) throw new Error("it is a web page, not a .skulk file");
  return text;
}

export async function downloadPolicy(address: string): Promise<string> {
  return toBase64(await fetchBytes(address));
}

async function fetchBytes(address: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(address).catch(() => {
    throw new Error(whyUnreachable(address));
  });
  if (!response.ok) throw new Error(`the server answered with HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function whyUnreachable(src: string): string {
  if (!URL.canParse(src, document.baseURI)) return "that is not an address";
  const { protocol, origin } = new URL(src, document.baseURI);
  if (protocol === "file:") {
    return "a page opened from a disk may not read other files. Serve it over HTTP, or put the source inside the element";
  }
  return origin === self.origin
    ? "the server did not answer"
    : `${origin} did not answer, or does not let this page read it (CORS)`;
}
