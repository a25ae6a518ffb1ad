import { type ReactNode, useId } from "react";
import type { Example } from "../../engine/protocol.ts";
import type { DocumentId } from "../../state/bookmark.ts";
import { useActions, useSelector } from "../../state/context.ts";
import { LINK, LINK_TITLE } from "../../state/drafts.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { NewButtons } from "./NewButtons.tsx";
import { pictureOf } from "./pictures.ts";
import { shelve } from "./shelves.ts";
import "./gallery.css";

export function GalleryDialog({ onClose }: { onClose(): void }) {
  const actions = useActions();
  const examples = useSelector((state) => state.examples);
  const drafts = useSelector((state) => state.drafts);
  const open = useSelector((state) => state.open);
  const hasLink = useSelector((state) => state.linked !== undefined);

  function opener(place: DocumentId): Opener {
    const isOpen = place.kind === open?.kind && place.id === open.id;
    function onClick() {
      // Opening it again would restart its run.
      if (!isOpen) void actions.open(place);
      onClose();
    }
    return { "aria-current": isOpen, onClick };
  }

  const own = drafts.map(({ id, title }) => ({
    title,
    place: { kind: "draft", id } as DocumentId,
  }));
  if (hasLink) own.push({ title: LINK_TITLE, place: LINK });
  own.reverse(); // the newest first

  return (
    <Dialog title="Gallery" className="gallery" onClose={onClose}>
      <div className="gallery-new">
        <NewButtons onOpened={onClose} />
      </div>
      {own.length > 0 && (
        <Shelf title="Your drafts" className="gallery-drafts">
          {own.map(({ title, place }) => (
            <li key={place.id}>
              <button type="button" title={title} {...opener(place)}>
                {title}
              </button>
            </li>
          ))}
        </Shelf>
      )}
      {shelve(examples).map(({ title, about, examples }) => (
        <Shelf key={title} title={title} about={about} className="gallery-cards">
          {examples.map((example) => (
            <li key={example.name}>
              <Card example={example} {...opener({ kind: "example", id: example.name })} />
            </li>
          ))}
        </Shelf>
      ))}
    </Dialog>
  );
}

interface Opener {
  "aria-current": boolean;
  onClick(): void;
}

function Shelf(props: { title: string; about?: string; className: string; children: ReactNode }) {
  const id = useId();
  return (
    <>
      <div className="gallery-heading">
        <h3 id={id}>{props.title}</h3>
        {props.about && <p>{props.about}</p>}
      </div>
      <ul className={props.className} aria-labelledby={id}>
        {props.children}
      </ul>
    </>
  );
}

function Card({ example, ...opener }: { example: Example } & Opener) {
  const id = useId();
  const picture = pictureOf(example.name);
  return (
    <button
      type="button"
      value={example.name}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-summary`}
      {...opener}
    >
      <span className="gallery-picture">
        {picture && <img loading="lazy" src={picture} alt="" />}
      </span>
      <b id={`${id}-title`}>{example.title}</b>
      <span id={`${id}-summary`}>{example.summary}</span>
    </button>
  );
}
