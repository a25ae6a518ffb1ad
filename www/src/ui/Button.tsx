import type { ComponentProps } from "react";
import { Icon, type IconName } from "./Icon.tsx";

interface Props extends Omit<ComponentProps<"button">, "children"> {
  label: string;
  icon?: IconName;
  /** Shows the label beside the icon, and not only to assistive technology and on hover. */
  worded?: boolean;
  primary?: boolean;
}

export function Button({ label, icon, worded = !icon, primary, className, ...rest }: Props) {
  const classes = ["button", worded && "worded", primary && "primary", className];
  return (
    <button
      type="button"
      className={classes.filter(Boolean).join(" ")}
      aria-label={worded ? undefined : label}
      title={worded ? undefined : label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {worded && label}
    </button>
  );
}
