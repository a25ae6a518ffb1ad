/** The page's own icon, which skulk.html carries inside itself. */
export function Logo({ size }: { size: number }) {
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  return <img src={icon?.href} alt="" width={size} height={size} />;
}
