import { useLayoutEffect, useRef } from "react";
import { usePlayground } from "../../state/context.ts";
import { editorOf } from "./view.ts";
import "./editor.css";

export function Editor() {
  const playground = usePlayground();
  const host = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const view = editorOf(playground);
    host.current?.append(view.dom);
    view.requestMeasure();
    return () => view.dom.remove();
  }, [playground]);

  return <div className="editor" ref={host} />;
}
