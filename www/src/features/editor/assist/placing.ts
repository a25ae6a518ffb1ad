import type { EditorView, Rect } from "@codemirror/view";

/** The widths that an offer's description may have beside the list, in pixels. */
const [NARROWEST, WIDEST] = [220, 340];

/**
 * Puts an offer's description beside the list, or else above or below it. With no room beside,
 * CodeMirror would lay it over the other offers or the line being typed.
 */
export function placeDescription(
  view: EditorView,
  list: Rect,
  offer: Rect,
  info: Rect,
  space: Rect,
) {
  const height = info.bottom - info.top;
  const [left, right] = [list.left - space.left, space.right - list.right];
  if (Math.max(left, right) >= NARROWEST) {
    const [edge, room] = right >= NARROWEST ? ["left", right] : ["right", left];
    const top = Math.max(space.top, Math.min(offer.top, space.bottom - height)) - list.top;
    return { style: `${edge}: 100%; top: ${top}px; max-width: ${Math.min(room, WIDEST)}px` };
  }
  const line = view.coordsAtPos(view.state.selection.main.head) ?? list;
  const [top, bottom] = [Math.min(list.top, line.top), Math.max(list.bottom, line.bottom)];
  const isBelow = space.bottom - bottom >= Math.min(height, top - space.top);
  const place = isBelow ? `top: ${bottom - list.top}px` : `bottom: ${list.bottom - top + 2}px`;
  return { style: `${place}; left: 0; width: 100%; max-width: none` };
}
