/** A list to pick one thing from: a node's menu, the palette, or an argument. */

import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { Button } from "../../../ui/Button.tsx";
import { Prose } from "../../../ui/Prose.tsx";
import { popoverAt } from "./popover.ts";

export interface Choice<T> {
  value: T;
  label: string;
  isCode?: boolean;
  group?: string;
  /** With code between backticks. */
  detail?: string;
  /** Its shortcut. */
  keys?: string;
}

/** A list has a search field from this length, and shows no more than `MOST_LISTED` at once. */
const SEARCHED_FROM = 9;
const MOST_LISTED = 200;

/** Gives nothing if the person closes it. */
export function choose<T>(
  anchor: HTMLElement,
  title: string,
  choices: Choice<T>[],
  canSearch = true,
) {
  return new Promise<T | undefined>((resolve) => {
    const popover = popoverAt(anchor, title, () => end(undefined));
    const root = createRoot(popover.element);
    function end(value: T | undefined) {
      popover.close();
      root.unmount();
      resolve(value);
    }
    const isSearched = canSearch && choices.length >= SEARCHED_FROM;
    flushSync(() => root.render(<Chooser {...{ title, choices, isSearched }} onEnd={end} />));
    popover.show(false);
    // On a phone, a keyboard would cover the list.
    const first = isSearched && matchMedia("(pointer: fine)").matches ? "input" : "[role=listbox]";
    popover.element.querySelector<HTMLElement>(first)?.focus({ preventScroll: true });
  });
}

interface Props<T> {
  title: string;
  choices: Choice<T>[];
  isSearched: boolean;
  onEnd(value: T | undefined): void;
}

function Chooser<T>({ title, choices, isSearched, onEnd }: Props<T>) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const found = matching(choices, query);
  const groups = [...new Set(found.slice(0, MOST_LISTED).map(({ group }) => group))];
  const inGroup = (name?: string) =>
    found.slice(0, MOST_LISTED).filter(({ group }) => group === name);
  const listed = groups.flatMap(inGroup);
  const activeId = listed[active] && `${id}-${active}`;

  useLayoutEffect(() => {
    const [box, option] = [list.current, document.getElementById(`${id}-${active}`)];
    if (!box || !option) return;
    const least = option.offsetTop + option.offsetHeight - box.clientHeight;
    box.scrollTop = active === 0 ? 0 : Math.min(option.offsetTop, Math.max(box.scrollTop, least));
  }, [id, active, query]);

  function onKeyDown(event: KeyboardEvent) {
    const go = (by: number) => setActive((active + by + listed.length) % listed.length || 0);
    const isOnButton = event.target instanceof HTMLButtonElement;
    const action = {
      ArrowDown: () => go(1),
      ArrowUp: () => go(-1),
      Enter: () => (isOnButton ? onEnd(undefined) : listed[active] && onEnd(listed[active].value)),
      Escape: () => onEnd(undefined),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  const option = (choice: Choice<T>) => {
    const { value, label, isCode, detail, keys } = choice;
    const index = listed.indexOf(choice);
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys for all its options
      // biome-ignore lint/a11y/useFocusableInteractive: and holds the focus, by aria-activedescendant
      <div
        key={index}
        id={`${id}-${index}`}
        role="option"
        aria-label={label.replaceAll("`", "")}
        aria-description={detail?.replaceAll("`", "")}
        aria-selected={index === active}
        title={detail?.replaceAll("`", "")}
        onClick={() => onEnd(value)}
      >
        <span>{isCode ? <code>{label}</code> : <Prose text={label} />}</span>
        {keys && <kbd>{keys}</kbd>}
        {detail && (
          <small>
            <Prose text={detail} />
          </small>
        )}
      </div>
    );
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears its controls' keys
    <div className="chooser" onKeyDown={onKeyDown}>
      <div className="chooser-head">
        <p id={id}>
          <Prose text={title} />
        </p>
        <Button icon="close" label="Close" onClick={() => onEnd(undefined)} />
      </div>
      {isSearched && (
        <input
          role="combobox"
          aria-label="Search"
          aria-expanded="true"
          aria-controls={`${id}-list`}
          aria-activedescendant={activeId}
          placeholder="Search"
          autoCapitalize="off"
          value={query}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setActive(0);
          }}
        />
      )}
      <div
        ref={list}
        id={`${id}-list`}
        role="listbox"
        aria-labelledby={id}
        aria-activedescendant={activeId}
        tabIndex={0}
        hidden={listed.length === 0}
      >
        {groups.map((name) =>
          name === undefined ? (
            inGroup(name).map(option)
          ) : (
            // biome-ignore lint/a11y/useSemanticElements: it groups options, and is not a form
            <div key={name} role="group" aria-label={name}>
              <b aria-hidden="true">{name}</b>
              {inGroup(name).map(option)}
            </div>
          ),
        )}
      </div>
      {listed.length === 0 && <p className="remark">Nothing matches.</p>}
      {found.length > listed.length && (
        <p className="remark">Search to find the other {found.length - listed.length}.</p>
      )}
    </div>
  );
}

/** Those that start with the words come first, and those that only describe them last. */
function matching<T>(choices: Choice<T>[], query: string): Choice<T>[] {
  const words = query.trim().toLowerCase();
  const rank = ({ label, detail = "" }: Choice<T>) => {
    const name = label.toLowerCase();
    return [
      name.startsWith(words),
      name.includes(words),
      detail.toLowerCase().includes(words),
    ].indexOf(true);
  };
  return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}
