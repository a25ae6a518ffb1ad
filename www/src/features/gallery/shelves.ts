/** How the gallery groups the examples. */

import type { Example } from "../../engine/protocol.ts";

/** An example goes on the first shelf that takes its name. */
const SHELVES = [
  {
    title: "Worlds of your own",
    about: "Each is one file: its map, its laws and its characters.",
    takes: /^(troll|village|ghosts|squad)$/,
  },
  {
    title: "Infiltration",
    about: "A spy among guards, with each kind of brain.",
    takes: /^(first-spy|infiltration|stealth|heist|thesis|reckless|spy-.*)$/,
  },
  { title: "The forest", about: "Hundreds of rabbits and foxes.", takes: /^forest/ },
  { title: "Learning", about: "Brains that are trained by rewards.", takes: /^learn-/ },
  { title: "More", about: "Planning alone, and files for a course.", takes: /./ },
];

export function shelve(examples: Example[]) {
  return SHELVES.map((shelf) => ({
    title: shelf.title,
    about: shelf.about,
    examples: examples.filter(
      ({ name }) => SHELVES.find(({ takes }) => takes.test(name)) === shelf,
    ),
  })).filter((shelf) => shelf.examples.length > 0);
}
