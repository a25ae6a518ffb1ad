/** Whether this tab is in lecture mode. It stays so after a reload. */

import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import { safeSessionStorage } from "../../storage/key-value.ts";

const KEY = "skulk.lecture";

const lecture = createStore(() => ({ isOn: safeSessionStorage.read(KEY) !== undefined }));

export function useIsLecture(): boolean {
  return useStore(lecture, ({ isOn }) => isOn);
}

export function setLecture(isOn: boolean): void {
  safeSessionStorage.write(KEY, isOn ? "on" : undefined);
  lecture.setState({ isOn });
}
