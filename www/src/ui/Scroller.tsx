import type { ComponentProps } from "react";

/** An area that scrolls, by keyboard too. */
export function Scroller({ className = "", ...rest }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: without the focus, keys cannot scroll it
  return <div className={`scroller ${className}`} tabIndex={0} {...rest} />;
}
