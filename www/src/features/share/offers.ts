/** The links that the Share dialog offers. */

import type { Link, Refusable } from "../../../pkg/engine.js";
import type { Playground } from "../../state/playground.ts";
import { FAILED, writeFragment } from "./links.ts";

export interface Written {
  link: Link;
  fragment: string;
}

export interface Offer {
  whole: Refusable<Written>;
  /** Without the hidden tests and solutions, if there are any. */
  handout?: Refusable<Written>;
}

export type Offers = Record<"start" | "moment", Offer>;

export async function makeOffers(playground: Playground): Promise<Offers> {
  const { store, actions } = playground;
  const { source, seed, isHddl } = store.getState();

  async function write(link: Link): Promise<Refusable<Written>> {
    const fragment = await writeFragment(playground, link);
    return "Ok" in fragment ? { Ok: { link, fragment: fragment.Ok } } : fragment;
  }

  async function offer(link: Link): Promise<Offer> {
    const [whole, handout] = await Promise.all([
      write(link),
      isHddl ? undefined : actions.ask("linkForStudents", link),
    ]);
    return { whole, handout: handout && ("Ok" in handout ? await write(handout.Ok) : handout) };
  }

  const policies = await actions.ask("policies");
  const start = await offer({ source, seed, moment: undefined, policies });
  const moment = (await actions.ask("moment")) ?? FAILED;
  return {
    start,
    moment: "Ok" in moment ? await offer({ source, seed, moment: moment.Ok }) : { whole: moment },
  };
}
