export { Brains } from "./brains.js";
export { Domain } from "./domain.js";
export { SkulkError } from "./error.js";
export { init } from "./init.js";
export type * from "./types.js";

/** The pace of every brain. `wait`, `cooldown`, `timeout` and `every` count these ticks. */
export const TICKS_PER_SECOND = 30;
