import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect } from "react";
import "./tabs.css";

export interface Tab {
  name: string;
  content: ReactNode;
}

interface Props {
  label: string;
  tabs: Tab[];
  current: string;
  onChange(name: string): void;
}

export function Tabs({ label, tabs, current, onChange }: Props) {
  const id = useId();
  // Not `scrollIntoView`, which would also move the page around an embed.
  useLayoutEffect(() => {
    const tab = document.getElementById(`${id}-tab-${current}`);
    const list = tab?.parentElement;
    if (list) list.scrollLeft = tab.offsetLeft + (tab.offsetWidth - list.clientWidth) / 2;
  }, [id, current]);

  function onKeyDown({ key }: KeyboardEvent, index: number) {
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    const tab = wanted === undefined ? undefined : tabs.at(wanted % tabs.length);
    if (!tab) return;
    onChange(tab.name);
    document.getElementById(`${id}-tab-${tab.name}`)?.focus();
  }

  return (
    <div className="tabs">
      <div role="tablist" aria-label={label}>
        {tabs.map(({ name }, index) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-tab-${name}`}
            aria-controls={`${id}-panel-${name}`}
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => onChange(name)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            {name}
          </button>
        ))}
      </div>
      {tabs.map(({ name, content }) => (
        <div
          key={name}
          role="tabpanel"
          id={`${id}-panel-${name}`}
          aria-labelledby={`${id}-tab-${name}`}
          hidden={name !== current}
        >
          {content}
        </div>
      ))}
    </div>
  );
}
