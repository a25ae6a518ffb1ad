import { create } from "zustand";
import { assumeTheme, chooseTheme, currentTheme, prefersDark, type Theme } from "./choice.ts";

export type { Theme };

export const useTheme = create<Theme>(currentTheme);

function apply() {
  document.documentElement.dataset.theme = currentTheme();
  useTheme.setState(currentTheme(), true);
}

export function setTheme(theme: Theme): void {
  chooseTheme(theme);
  apply();
}

/** For an embed, whose host chooses. Anything but a theme's name means the system's. */
export function showTheme(name: string): void {
  assumeTheme(name);
  apply();
}

prefersDark.addEventListener("change", apply);
apply();
