import type { Offer } from "./offers.ts";

interface Props {
  offer: Offer;
  isGiven: boolean;
  onChange(isGiven: boolean): void;
}

/** The one way to share more of an exercise than students may see. */
export function Consent({ offer: { handout, hasHidden }, isGiven, onChange }: Props) {
  const isWithheld = handout && "Err" in handout;

  function consequence() {
    if (!hasHidden) return "Nothing in it is marked hidden. If it is your own answer, go ahead.";
    if (isGiven || isWithheld)
      return "Anyone who has the link can read the hidden tests and solutions. Keep it from students.";
    return "They are left out, so that students can have the link.";
  }

  return (
    <label className="share-hidden" data-secret={hasHidden || undefined}>
      <input
        type="checkbox"
        checked={isGiven}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {isWithheld
          ? "Share it whole: all of it will show"
          : "Include the hidden tests and solutions"}
        <small>{consequence()}</small>
      </span>
    </label>
  );
}
