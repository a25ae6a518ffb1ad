import blank from "../../../../examples/starters/blank.skulk?raw";
import world from "../../../../examples/starters/world.skulk?raw";
import { useActions } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";

const STARTERS = [
  {
    label: "New world",
    about: "A small map with a cat and a mouse",
    title: "My world",
    text: world,
  },
  {
    label: "New file",
    about: "One agent and one action, with no map",
    title: "Untitled",
    text: blank,
  },
];

/** Each starts a draft from one of the files that `skulk new` prints too. */
export function NewButtons({ onOpened }: { onOpened(): void }) {
  const { addDraft } = useActions();
  return STARTERS.map(({ label, about, title, text }, index) => {
    function start() {
      addDraft({ title, example: "", source: text, origin: text, seed: 1, policies: [] });
      onOpened();
    }
    const props = { label, title: about, primary: index === 0, onClick: start };
    return <Button key={label} worded icon="insert" {...props} />;
  });
}
