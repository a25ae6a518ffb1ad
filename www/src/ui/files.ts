/** The browser's ways to pick a file and to save one. */

export function askForFiles(take: (files: File[]) => void, isFolder = false): void {
  const input = document.createElement("input");
  // No `accept`: a phone would grey out the files of a type that it does not know.
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: isFolder });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  input.click();
}

export function download(name: string, content: BlobPart): void {
  // Not text/plain, to which some browsers add `.txt`.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
