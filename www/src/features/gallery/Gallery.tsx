import { type ComponentType, useEffect, useState } from "react";
import { useActions, usePlayground, useSelector } from "../../state/context.ts";
import { openDraft, openTitle } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { unfetched } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { FileDrop } from "../files/FileDrop.tsx";

const TILES = {
  path: "M2.25 2.25h4.5v4.5h-4.5zM9.25 2.25h4.5v4.5h-4.5zM2.25 9.25h4.5v4.5h-4.5zM9.25 9.25h4.5v4.5h-4.5z",
};

const fetchDialog = () => import("./GalleryDialog.tsx");

/** Names what is open, and opens the gallery, which is not in the first load. */
export function Gallery() {
  const actions = useActions();
  const title = useSelector(openTitle);
  const isEmpty = useSelector((state) => state.examples.length + state.drafts.length === 0);
  const isEngineComplete = useSelector((state) => state.isEngineComplete);
  const [shown, show] = useState<{ Dialog: ComponentType<{ onClose(): void }> }>();

  // It is the way to other examples and drafts, so it must be here if the connection goes.
  useEffect(() => {
    if (isEngineComplete) fetchDialog().catch(() => "pressing the button tries again");
  }, [isEngineComplete]);

  function open() {
    fetchDialog().then(
      ({ GalleryDialog }) => show({ Dialog: GalleryDialog }),
      () =>
        actions.notify({
          text: unfetched("The gallery"),
          action: { label: "Try again", run: open },
        }),
    );
  }

  return (
    <>
      <FileDrop />
      <button
        type="button"
        className="gallery-button"
        aria-label={`Gallery: ${title ?? "nothing is open"}`}
        title="Open an example or a draft, or start a new file"
        aria-haspopup="dialog"
        disabled={isEmpty}
        onClick={open}
      >
        <Icon name={TILES} />
        <span className="gallery-word">Gallery</span>
        <b>{title}</b>
      </button>
      {shown && <shown.Dialog onClose={() => show(undefined)} />}
    </>
  );
}

export function DeleteDraft() {
  const { deleteDraft } = useActions();
  const { store } = usePlayground();
  const isDraft = useSelector((state) => state.open?.kind === "draft");
  function onClick() {
    const draft = openDraft(store.getState());
    if (draft) deleteDraft(draft);
  }
  return isDraft && <Button icon="bin" label="Delete this draft" onClick={onClick} />;
}
