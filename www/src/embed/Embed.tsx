import { useEffect } from "react";
import { HddlPage } from "../features/hddl/HddlPage.tsx";
import { Notice } from "../features/notices/Notice.tsx";
import { Problems } from "../features/problems/Problems.tsx";
import { OpenPanel } from "../features/timeline/OpenPanel.tsx";
import { useTransportShortcuts } from "../features/transport/shortcuts.ts";
import { Time } from "../features/transport/Timeline.tsx";
import { RunButtons, Transport } from "../features/transport/Transport.tsx";
import { debuggerOf } from "../features/why/state.ts";
import { Placeholder } from "../features/world/Placeholder.tsx";
import { usePlayground, useSelector } from "../state/context.ts";
import { countErrors } from "../state/store.ts";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Logo } from "../ui/Logo.tsx";
import { useMedia } from "../ui/media.ts";
import type { EmbedContent } from "./content.ts";
import { Layout } from "./Layout.tsx";
import { OpenLink } from "./OpenLink.tsx";
import type { Options } from "./options.ts";
import { MEDIUM } from "./panes.ts";
import { Variations } from "./Variations.tsx";
import { Versions } from "./Versions.tsx";
import "./embed.css";

export function Embed({ options, content }: { options: Options; content: EmbedContent }) {
  const { panes, title, mistakes } = options;
  const playground = usePlayground();
  const isNarrow = useMedia(`(width < ${MEDIUM}px)`);
  const isOpen = useSelector((state) => state.openCount > 0);
  const hasErrors = useSelector((state) => countErrors(state.analysis) > 0);
  const hasNoEngine = useSelector((state) => state.engine.status === "unavailable");
  const isHddl = useSelector((state) => state.isHddl);
  const hasTimeline = panes.includes("timeline") && !isHddl;
  useTransportShortcuts();
  useEffect(() => {
    if (panes.includes("why")) debuggerOf(playground).setOpen(true);
  }, [panes, playground]);

  return (
    <div className={isNarrow ? "app embed narrow" : "app embed"} data-panes={panes.join(" ")}>
      <header className="embed-bar">
        <Logo size={22} />
        <h1 title={title || undefined}>{title || "Skulk"}</h1>
        {!hasTimeline && !isHddl && (
          <div className="embed-run">
            <RunButtons />
            <Time />
          </div>
        )}
        <Versions content={content} />
        <Button
          label="Reset"
          title="Go back to how this began"
          disabled={!isOpen}
          onClick={() => content.reset()}
        />
        <OpenLink />
      </header>
      <main aria-label={title || "Skulk playground"}>
        {mistakes.map((mistake) => (
          <p key={mistake} className="embed-mistake" role="alert">
            <Icon name="warning" />
            {mistake}
          </p>
        ))}
        <div className="embed-panes">
          {isHddl ? (
            <HddlPage />
          ) : isOpen ? (
            <Layout panes={panes} isMission={!!content.mission} />
          ) : (
            <Blank />
          )}
          {hasNoEngine && !(isOpen && panes.includes("world")) && <Placeholder />}
        </div>
        {hasErrors && !panes.includes("editor") && (
          <div className="embed-strip">
            <Problems />
          </div>
        )}
        {hasTimeline && (
          <div className="embed-strip">
            <Transport />
            <OpenPanel />
          </div>
        )}
        {content.mission && <Variations mission={content.mission} />}
        {isOpen && <Notice />}
      </main>
    </div>
  );
}

/** Shown in place of the panes until there is a source. It stays if the link cannot be read. */
function Blank() {
  const notice = useSelector((state) => state.notice);
  return (
    <div className="placeholder">
      {notice ? <p role="alert">{notice.text}</p> : <p>Loading the playground…</p>}
      {notice?.action && <Button primary label={notice.action.label} onClick={notice.action.run} />}
    </div>
  );
}
