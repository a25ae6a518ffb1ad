import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "react";
import { usePlayground } from "../../state/context.ts";
import type { Playground } from "../../state/playground.ts";
import { makeEditor } from "./view.ts";
import "./editor.css";

/** A view outlives its component, so that the undo history survives a change of layout. */
const views = new WeakMap<Playground, EditorView>();

export function Editor() {
  const playground = usePlayground();
  const host = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const view = views.get(playground) ?? makeEditor(playground);
    views.set(playground, view);
    host.current?.append(view.dom);
    view.requestMeasure();
    return () => view.dom.remove();
  }, [playground]);

  return <div className="editor" ref={host} />;
}
