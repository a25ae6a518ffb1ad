/** The page at `grade/` or `?grade`. It has no run of its own, and stores nothing. */

import { createRoot } from "react-dom/client";
import { GradePage } from "../features/grade/GradePage.tsx";
import { ownAddress } from "../features/share/siteAddress.ts";
import { ThemeSwitch } from "../features/theme/ThemeSwitch.tsx";
import { Logo } from "../ui/Logo.tsx";
import { Boundary } from "./Boundary.tsx";
import { SiteLinks } from "./SiteLinks.tsx";

export function startGrading(): void {
  document.title = "Skulk: grade a class";
  const root = document.getElementById("root") ?? document.body;
  root.replaceChildren();
  createRoot(root).render(
    <Boundary>
      <header className="masthead grade-masthead">
        <Logo size={28} />
        <h1>Grade a class</h1>
        <nav className="site-links" aria-label="Playground">
          <a href={ownAddress()}>Playground</a>
        </nav>
        <SiteLinks />
        <ThemeSwitch />
      </header>
      <GradePage />
    </Boundary>,
  );
}
