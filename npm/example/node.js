import { readFileSync } from "node:fs";
import { play } from "./barn.js";

await play(readFileSync(new URL("cat.skulk", import.meta.url)), console.log);
