import { useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import type { Link } from "../../../pkg/engine.js";
import { isSiteLocal, siteAddress } from "../../app/site.ts";
import { EmbedSnippets } from "../../embed/EmbedSnippets.tsx";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { clockTime, counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { saveFile } from "../files/files.ts";
import { CopyField } from "./CopyField.tsx";
import { makeOffers, type Offers, type Written } from "./offers.ts";
import "./share.css";

const WAYS = { start: "From the start", moment: "Share this moment", embed: "Embed" };
type Way = keyof typeof WAYS;

/** The longest message that the strictest chat programs take, in characters. */
const SAFE_LENGTH = 2_000;

export function ShareDialog({ onClose }: { onClose(): void }) {
  const playground = usePlayground();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [way, setWay] = useState<Way>("start");
  const [showsHidden, setShowsHidden] = useState(false);
  const [offers, setOffers] = useState<Offers>();
  const isHddl = useSelector((state) => state.isHddl);
  const hasNoEngine = useSelector((state) => state.engine.status === "unavailable");

  // The run waits, so that the moment is the one that was on screen.
  useLayoutEffect(() => {
    const { store } = playground;
    const { playing } = store.getState();
    store.setState({ playing: false });
    dialog.current?.showModal();
    return () => store.setState({ playing });
  }, [playground]);

  useEffect(() => void makeOffers(playground).then(setOffers), [playground]);

  const { whole, handout } = offers?.[way === "moment" ? way : "start"] ?? {};
  // An embed is for readers, and leaves hidden items out in any case.
  const mayShowHidden = way !== "embed";
  const offer = showsHidden && mayShowHidden ? whole : (handout ?? whole);
  const refusal = hasNoEngine ? "the engine has not started" : offer && "Err" in offer && offer.Err;

  return (
    <dialog
      ref={dialog}
      className="share"
      aria-labelledby={titleId}
      closedby="any"
      onClose={onClose}
    >
      <div className="share-head">
        <h2 id={titleId}>Share</h2>
        <Button icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <fieldset className="share-ways" aria-label="What to share">
        {(Object.keys(WAYS) as Way[])
          .filter((name) => !isHddl || name !== "moment")
          .map((name) => (
            <Button
              key={name}
              label={isHddl && name === "start" ? "Link" : WAYS[name]}
              aria-pressed={name === way}
              onClick={() => setWay(name)}
            />
          ))}
      </fieldset>
      {refusal ? (
        <div className="share-refusal">
          <p role="alert">There is no link to give: {refusal}.</p>
          <Button label="Save as a file" onClick={() => saveFile(playground)} />
        </div>
      ) : offer && "Ok" in offer ? (
        way === "embed" ? (
          <EmbedSnippets {...offer.Ok} />
        ) : (
          <Address {...offer.Ok} />
        )
      ) : (
        <p className="share-waiting">Making the link…</p>
      )}
      {handout && mayShowHidden && (
        <label className="share-hidden">
          <input
            type="checkbox"
            checked={showsHidden}
            onChange={({ target }) => setShowsHidden(target.checked)}
          />
          <span>
            Include the hidden tests and solutions
            <small>
              {showsHidden
                ? "Anyone who has this can read them. Keep it from students."
                : "They are left out, so that students can have the link."}
            </small>
          </span>
        </label>
      )}
    </dialog>
  );
}

function Address({ link, fragment }: Written) {
  const address = `${siteAddress()}#${fragment}`;
  const cautions = [
    address.length > SAFE_LENGTH &&
      "Some chat programs refuse a link this long. Mail takes it, or you can send the file.",
    isSiteLocal() &&
      "This link leads to your own computer. To send it, share from a Skulk that is on the web.",
  ];

  return (
    <>
      <Contents link={link} />
      <CopyField key={address} label="Link" text={address} />
      <p className="share-note">
        {counted(address.length, "character")}. It is all in the link: nothing is uploaded.
      </p>
      {cautions.map(
        (caution) =>
          caution && (
            <p key={caution} className="share-note">
              <Icon name="warning" />
              {caution}
            </p>
          ),
      )}
    </>
  );
}

function Contents({ link: { seed, moment, policies } }: { link: Link }) {
  const isHddl = useSelector((state) => state.isHddl);
  if (isHddl) return <p className="share-contents">Opens this domain and this problem.</p>;
  if (!moment) {
    return (
      <p className="share-contents">
        Opens the source as it is now, on <b>seed {seed}</b>, from tick 0.
        {!!policies?.length && " The trained policy travels with it."}
      </p>
    );
  }
  const edits = moment.inputs.filter(({ deed }) => "edit" in deed).length;
  const others = moment.inputs.length - edits;
  const parts = [
    edits > 0 && counted(edits, "edit"),
    others > 0 && `${counted(others, "change")} to the world`,
  ];
  const history = parts.filter(Boolean).join(" and ") || "none so far";
  return (
    <p className="share-contents">
      Opens paused at <b>{clockTime(moment.tick)}</b>, on tick {moment.tick} of seed {seed}. Your
      earlier edits in this run travel with it, deleted text included: {history}.
    </p>
  );
}
