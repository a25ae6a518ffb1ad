/** The theme follows the system's until a person picks the other one. */

import { create } from "zustand";
import { localShelf } from "../../state/storage.ts";

export type Theme = "light" | "dark";

const KEY = "skulk.theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let choice = localShelf.read(KEY);

function systemTheme(): Theme {
  return prefersDark.matches ? "dark" : "light";
}

function currentTheme(): Theme {
  return choice === "light" || choice === "dark" ? choice : systemTheme();
}

export const useTheme = create<Theme>(currentTheme);

function apply() {
  document.documentElement.dataset.theme = currentTheme();
  useTheme.setState(currentTheme(), true);
}

export function setTheme(theme: Theme): void {
  choice = theme === systemTheme() ? "system" : theme;
  localShelf.write(KEY, choice);
  apply();
}

prefersDark.addEventListener("change", apply);
apply();
