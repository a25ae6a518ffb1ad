import { ownAddress } from "./siteAddress.ts";
import "./framed.css";

interface Props {
  title: string;
  /** Of a link, with its `#`. */
  fragment: string;
  panes: string;
  plays?: boolean;
}

/** A link, open in an embed of this same playground. So it touches none of a person's drafts. */
export function Framed({ title, fragment, panes, plays }: Props) {
  const query = new URLSearchParams({ panes, theme: document.documentElement.dataset.theme ?? "" });
  const address = `${ownAddress()}?embed&${query}${plays ? "" : "&paused"}${fragment}`;
  return <iframe key={address} className="framed" title={title} src={address} />;
}
