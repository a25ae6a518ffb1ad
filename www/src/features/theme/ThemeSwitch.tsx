import { Button } from "../../ui/Button.tsx";
import { setTheme, useTheme } from "./theme.ts";

export function ThemeSwitch() {
  return useTheme() === "dark" ? (
    <Button icon="sun" label="Use the light theme" onClick={() => setTheme("light")} />
  ) : (
    <Button icon="moon" label="Use the dark theme" onClick={() => setTheme("dark")} />
  );
}
