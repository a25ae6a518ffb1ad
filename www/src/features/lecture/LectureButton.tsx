import { Button } from "../../ui/Button.tsx";
import { setLecture } from "./state.ts";

const SCREEN = { path: "M1.75 2.5h12.5M3 2.5v8h10v-8M8 10.5v1.5m-2.5 2L8 12l2.5 2" };

export function LectureButton() {
  return (
    <Button
      icon={SCREEN}
      label="Lecture mode"
      className="lecture-button"
      onClick={() => setLecture(true)}
    />
  );
}
