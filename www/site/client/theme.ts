/** The playground's theme, on a page and in its embeds. */

import { chooseTheme, currentTheme, prefersDark } from "../../src/features/theme/choice.ts";

const otherTheme = () => (currentTheme() === "dark" ? "light" : "dark");

export function showTheme(): void {
  document.documentElement.dataset.theme = currentTheme();
  document
    .querySelector("button.theme")
    ?.setAttribute("aria-label", `Use the ${otherTheme()} theme`);
  for (const embed of document.querySelectorAll("skulk-playground")) {
    embed.setAttribute("theme", currentTheme());
  }
}

export function offerThemes(): void {
  const button = document.querySelector("button.theme");
  button?.removeAttribute("hidden");
  button?.addEventListener("click", () => {
    chooseTheme(otherTheme());
    showTheme();
  });
  prefersDark.addEventListener("change", showTheme);
  showTheme();
}
