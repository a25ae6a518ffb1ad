import { create } from "zustand";
import { chooseTheme, currentTheme, prefersDark, type Theme } from "./choice.ts";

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

prefersDark.addEventListener("change", apply);
apply();
