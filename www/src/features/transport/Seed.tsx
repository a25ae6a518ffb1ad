import { useId, useState } from "react";
import { useActions, useSelector } from "../../state/context.ts";
import { isSeed, MAX_SEED } from "../../storage/kinds.ts";
import { Button } from "../../ui/Button.tsx";

export function Seed() {
  const id = useId();
  const { setSeed } = useActions();
  const seed = useSelector((state) => state.seed);
  // What is being typed, while it is not a seed.
  const [invalid, setInvalid] = useState<string>();

  return (
    <>
      <span className="field seed">
        <label htmlFor={id}>Seed</label>
        <input
          id={id}
          type="number"
          min={0}
          max={MAX_SEED}
          title={`A whole number from 0 to ${MAX_SEED}. The same seed gives the same run.`}
          value={invalid ?? seed}
          aria-invalid={invalid !== undefined}
          onBlur={() => setInvalid(undefined)}
          onChange={({ target: { value, valueAsNumber } }) => {
            setInvalid(isSeed(valueAsNumber) ? undefined : value);
            if (isSeed(valueAsNumber)) setSeed(valueAsNumber);
          }}
        />
      </span>
      <Button
        icon="dice"
        label="Roll a new seed"
        onClick={() => setSeed((seed + 1 + Math.floor(Math.random() * 9998)) % 10_000)}
      />
    </>
  );
}
