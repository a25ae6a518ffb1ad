import { type ReactNode, useId } from "react";
import { Icon } from "./Icon.tsx";

interface Props {
  label: string;
  showLabel?: boolean;
  className?: string;
  value: string | number;
  onChange(value: string): void;
  disabled?: boolean;
  children: ReactNode;
}

export function Select({ label, showLabel, className = "", onChange, ...rest }: Props) {
  const id = useId();
  return (
    <span className={`field ${className}`}>
      <label htmlFor={id} className={showLabel ? undefined : "visually-hidden"}>
        {label}
      </label>
      <select id={id} title={label} onChange={(event) => onChange(event.target.value)} {...rest} />
      <Icon name="chevron" />
    </span>
  );
}
