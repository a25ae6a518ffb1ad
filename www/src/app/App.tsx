import { ArenaButton } from "../features/arena/ArenaButton.tsx";
import { AuthorButton, HandInButton } from "../features/exercise/parts.tsx";
import { ExportButton } from "../features/export/ExportButton.tsx";
import { DeleteDraft, Gallery } from "../features/gallery/Gallery.tsx";
import { HddlPage } from "../features/hddl/HddlPage.tsx";
import { Help } from "../features/help/Help.tsx";
import { LectureButton } from "../features/lecture/LectureButton.tsx";
import { useIsLecture } from "../features/lecture/state.ts";
import { Notice } from "../features/notices/Notice.tsx";
import { ShareButton } from "../features/share/ShareButton.tsx";
import { ThemeSwitch } from "../features/theme/ThemeSwitch.tsx";
import { useTransportShortcuts } from "../features/transport/shortcuts.ts";
import { useDebugger } from "../features/why/state.ts";
import { WorkButton } from "../features/work/WorkButton.tsx";
import { useSelector } from "../state/context.ts";
import { Logo } from "../ui/Logo.tsx";
import { lazyPart } from "../ui/lazy.tsx";
import { NARROW, useMedia } from "../ui/media.ts";
import { AuthorDialog, NarrowLayout, WideLayout } from "./layouts.tsx";
import { SiteLinks } from "./SiteLinks.tsx";
import "./app.css";

const Lecture = lazyPart(() => import("./Lecture.tsx"));

export function App() {
  const isNarrow = useMedia(NARROW);
  const isHddl = useSelector((state) => state.isHddl);
  const solved = useDebugger((state) => (isHddl ? state.explanation : undefined));
  const isLecture = useIsLecture();
  useTransportShortcuts();
  if (isLecture) return <Lecture />;

  return (
    <div className={isNarrow ? "app narrow" : "app"}>
      <header className="masthead">
        <Logo size={28} />
        <h1>Skulk</h1>
        <p className="tagline">
          <span>A game AI playground.</span> <b>Edit a brain, watch it replan.</b>
        </p>
        <SiteLinks />
        <div className="masthead-tools">
          <Gallery />
          <DeleteDraft />
          <WorkButton />
          {!isHddl && <ArenaButton worded={!isNarrow} />}
          <ExportButton solved={solved} />
          {!isNarrow && <LectureButton />}
          {!isNarrow && !isHddl && <AuthorButton Dialog={AuthorDialog} />}
          <Help />
          <ThemeSwitch />
          {!isNarrow && <HandInButton />}
          <ShareButton loadDialog={() => import("./ShareDialog.tsx")} />
        </div>
      </header>
      <main className="workbench">
        {isHddl ? <HddlPage /> : isNarrow ? <NarrowLayout /> : <WideLayout />}
        <Notice />
      </main>
    </div>
  );
}
