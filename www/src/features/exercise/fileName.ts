/** An exercise with no name of its own is named after its statement's heading, so that weeks differ. */
export function exerciseFileName(name: string, statement = ""): string {
  const words = statement
    .match(/^#+ (.*)/m)?.[1]
    ?.toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return name === "domain.skulk" && words ? `${words.slice(0, 8).join("-")}.skulk` : name;
}
