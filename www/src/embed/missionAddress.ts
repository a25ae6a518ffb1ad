/** Where the site keeps its missions. */

export const MISSIONS_FOLDER = "learn/missions";

/** Of the whole file, with its variations. */
export function missionAddress(name: string): string {
  return `${MISSIONS_FOLDER}/${name}.skulk`;
}
