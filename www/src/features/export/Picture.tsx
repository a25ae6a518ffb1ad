import { useEffect, useMemo, useState } from "react";
import { reasonOf } from "../../engine/reason.ts";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/files.ts";
import { CopyField } from "../share/CopyField.tsx";
import { addressOf, pngOf, pngSize } from "./raster.ts";
import { type Drawing, type Drawn, nameOfFile } from "./subjects.ts";

interface Props {
  name: string;
  draw(): Promise<Drawn>;
  /** It is drawn again when this changes. */
  of: unknown;
}

/** A preview, and the ways to save it. */
export function Picture({ name, draw, of }: Props) {
  const [drawn, setDrawn] = useState<Drawn>();
  const isEngineComplete = useSelector((state) => state.isEngineComplete);

  useEffect(() => {
    let isWanted = true;
    void draw().then((drawn) => isWanted && setDrawn(drawn));
    return () => {
      isWanted = false;
    };
  }, [of]);

  if (typeof drawn === "object") return <Saving name={name} drawing={drawn} />;
  return (
    <p className="export-empty" role="status">
      {drawn ?? (isEngineComplete ? "Drawing…" : "Loading the part of the engine that draws…")}
    </p>
  );
}

function Saving({ name, drawing }: { name: string; drawing: Drawing }) {
  const { svg, dot, mermaid, about } = drawing;
  const { store } = usePlayground();
  const [copying, setCopying] = useState<"copied" | "refused">();
  const [trouble, setTrouble] = useState<string>();
  const [size, setSize] = useState<{ width: number; height: number }>();
  const address = useMemo(() => addressOf(svg), [svg]);
  const save = (ending: string, content: BlobPart) =>
    download(nameOfFile(store.getState(), name, ending), content);

  async function savePng() {
    setTrouble(undefined);
    try {
      save("png", await pngOf(svg));
    } catch (error) {
      setTrouble(`The PNG could not be made: ${reasonOf(error)}. The SVG can still be saved.`);
    }
  }

  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      setCopying("copied");
    } catch {
      setCopying("refused");
    }
  }

  return (
    <>
      <div className="export-preview">
        <img
          src={address}
          alt={about}
          onLoad={({ currentTarget: it }) => setSize(pngSize(it.naturalWidth, it.naturalHeight))}
        />
      </div>
      <p className="export-note">
        {about} {size && `As a PNG, it has ${size.width} × ${size.height} pixels.`}
      </p>
      <div className="export-row">
        <Button primary label="Save SVG" onClick={() => save("svg", svg)} />
        <Button label="Save PNG" onClick={savePng} />
        {dot && <Button label="Save DOT" onClick={() => save("dot", dot)} />}
        {mermaid && <Button label="Copy as Mermaid" onClick={() => copy(mermaid)} />}
        <span role="status">
          {copying === "copied" && "Copied."}
          {copying === "refused" && "The browser did not allow that, so here is the text."}
        </span>
      </div>
      {copying === "refused" && <CopyField label="Text" text={mermaid} rows={6} />}
      {trouble && (
        <p className="export-note export-trouble" role="alert">
          {trouble}
        </p>
      )}
    </>
  );
}
