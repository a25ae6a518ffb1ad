/** `npm run pictures` makes these. Each is a file of its own, fetched when its card is in sight. */
const PICTURES = import.meta.glob<string>("./pictures/*.webp", {
  eager: true,
  query: "?no-inline",
  import: "default",
});

export function pictureOf(example: string): string | undefined {
  return PICTURES[`./pictures/${example}.webp`];
}
