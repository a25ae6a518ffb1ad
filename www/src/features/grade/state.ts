/** A class being graded. It starts by itself once there is an exercise and something handed in. */

import { create } from "zustand";
import type { ClassRoll, ExerciseFile, Graded, Similarity } from "../../../pkg/engine.js";
import { resultOf } from "../../engine/jobs.ts";
import { reasonOf } from "../../engine/reason.ts";
import { sentence } from "../../ui/format.ts";
import { bytesOf, inLanes, job, MOST_TEXT_BYTES } from "./work.ts";

/** Something that is read on a Worker: empty until it has been, or else why it cannot be. */
interface Reading<T> {
  value?: T;
  trouble?: string;
}

interface Given {
  files: File[];
  pasted: string;
  /** The heading of the column to grade, in a class list with links in several. */
  linkColumn: string;
}

interface Grading extends Given {
  exerciseName?: string;
  exercise?: Reading<ExerciseFile>;
  roll?: Reading<ClassRoll>;
  /** One for each of the roll's students. */
  graded: (Graded | undefined)[];
  isRunning: boolean;
  trouble?: string;
  /** Once everyone is graded. */
  similarity?: Reading<Similarity>;
}

/** As for a class's zip in `skulk grade`. */
const MOST_BYTES = 1 << 30;
/** The engine stops a test after a minute. This is for a Worker that hangs even so, in ms. */
const PATIENCE_FOR_A_TEST = 75_000;

export const useGrading = create<Grading>(() => ({
  files: [],
  pasted: "",
  linkColumn: "",
  graded: [],
  isRunning: false,
}));
const { getState, setState } = useGrading;

const passes = {
  exercise: new AbortController(),
  roll: new AbortController(),
  marks: new AbortController(),
};

function renew(part: keyof typeof passes): AbortSignal {
  passes[part].abort();
  passes[part] = new AbortController();
  return passes[part].signal;
}

/** Marks never outlast what they were made from. */
async function read<Part extends "exercise" | "roll">(
  part: Part,
  work: ((signal: AbortSignal) => Promise<Grading[Part]>) | undefined,
) {
  const signal = renew(part);
  cancel();
  setState({ [part]: work && {}, graded: [], similarity: undefined, trouble: undefined });
  const reading = await work?.(signal).catch((error) => ({ trouble: sentence(reasonOf(error)) }));
  if (signal.aborted) return;
  setState({ [part]: reading });
  await resume();
}

export function giveExercise(file: File): Promise<void> {
  setState({ exerciseName: file.name });
  return read("exercise", async (signal) => {
    const bytes = await bytesOf(file.slice(0, MOST_TEXT_BYTES));
    const answer = resultOf(await job("readExercise", [bytes], signal));
    return "Ok" in answer ? { value: answer.Ok } : { trouble: `${file.name} ${answer.Err}.` };
  });
}

export function giveHandIns(change: Partial<Given>): Promise<void> {
  setState(change);
  const { files, pasted, linkColumn } = getState();
  if (files.length === 0 && !pasted.trim()) return read("roll", undefined);
  return read("roll", async (signal) => {
    if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
      return { trouble: "These files are larger than the limit of 1 GiB." };
    }
    const uploads = [];
    for (const file of files) uploads.push({ path: pathOf(file), bytes: await bytesOf(file) });
    const column = linkColumn.trim() || undefined;
    const answer = resultOf(await job("readClass", [uploads, pasted, column], signal));
    return "Ok" in answer ? { value: answer.Ok } : { trouble: answer.Err };
  });
}

export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** The marks so far stay. */
export function cancel(): void {
  passes.marks.abort();
  setState({ isRunning: false });
}

/** Grades those who have no mark yet. */
export async function resume(): Promise<void> {
  const {
    exercise: { value: exercise } = {},
    roll: { value: roll } = {},
    graded: known,
  } = getState();
  if (!exercise || !roll) return;
  const signal = renew("marks");
  const graded = roll.students.map((_, index) => known[index]);
  setState({ graded, isRunning: true, trouble: undefined });
  const waiting = [...roll.students.entries()].filter(([index]) => !graded[index]);
  try {
    await inLanes(waiting, signal, async ([index, { work }]) => {
      const marks = await grade(exercise, work, signal);
      if (!signal.aborted) setState((state) => ({ graded: state.graded.with(index, marks) }));
    });
  } catch (error) {
    if (signal.aborted) return;
    cancel();
    return setState({ trouble: `Grading stopped: ${reasonOf(error)}.` });
  }
  if (signal.aborted) return;
  setState({ isRunning: false, similarity: {} });
  const answers = getState().graded.map((it) => it?.answer);
  const found = await job("similarity", [exercise.source, answers], signal);
  if (found.status === "done") setState({ similarity: { value: found.value } });
  if (found.status === "failed") setState({ similarity: { trouble: found.reason } });
}

/** A hand-in that kills its Worker gets no mark, and the others go on. */
async function grade({ source, tests }: ExerciseFile, work: string, signal: AbortSignal) {
  const limit = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_FOR_A_TEST * tests.length)]);
  const result = await job("gradeStudent", [source, work, ""], limit);
  if (result.status === "done") return result.value;
  const cause = result.status === "failed" ? result.reason : "it took too long";
  const reason = `Skulk itself failed on it (${cause}): grade it by hand`;
  return resultOf(await job("ungraded", [source, reason], signal));
}
