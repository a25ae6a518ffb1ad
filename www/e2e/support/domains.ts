/** Small sources for tests, so that they do not depend on what the examples say. */

/** Walks home, park, shop with a second to each step, unless it can afford a taxi. */
export const ERRAND = `type Place = home | park | shop
fact at: Place = home
fact cash = 10
relation near(Place, Place) = (home, park), (park, shop)

action walk(to: Place) { when near(at, to) do wait(1) set at = to }
action taxi(to: Place) { when cash >= 15 do wait(1) set at = to }
action browse { do wait(600) }

selector travel(to: Place) {
  sequence arrived when at == to { browse }
  sequence by_taxi { taxi(to) travel(to) }
  sequence on_foot for next: Place when near(at, next) { walk(next) travel(to) }
}

agent npc = htn travel(shop)
`;

/** 2^45 ways to write a number, none of which is negative. */
export const EXPLOSION = `fact total = 0
action one { set total = total * 2 + 1 }
action zero { set total = total * 2 }
action finish { when total < 0 }
selector bit { zero one }
sequence count { ${"bit ".repeat(45)}finish }
agent npc = htn count
`;

/** A corridor with an exit at each end, and a spy that makes for the nearer one, to the west. */
export const CORRIDOR = `world infiltration
level """
  #############################
  #>.........@...............>#
  #############################
"""
action leave(exit: Exit) { do move_to(exit) }
selector escape { leave(exit) for exit: Exit by distance(exit) }
agent spy = htn escape
`;

/** A selector whose branches have ten nodes each. */
export function manyNodes(branches: number): string {
  const steps = Array.from({ length: 9 }, (_, at) => `    step(${at})\n`).join("");
  const branch = (_: unknown, at: number) =>
    `  sequence branch_${at} when n <= ${at} {\n${steps}  }\n`;
  return `fact n = 0
action step(at: number) { do wait(1) }
agent npc = htn root
selector root {
${Array.from({ length: branches }, branch).join("")}}
`;
}
