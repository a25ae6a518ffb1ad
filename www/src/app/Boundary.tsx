import { Component, type ReactNode } from "react";
import { reasonOf } from "../engine/reason.ts";
import { Button } from "../ui/Button.tsx";

/** Shows a message in place of the blank page that an error in rendering would leave. */
export class Boundary extends Component<{ children: ReactNode }, { reason?: string }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { reason: reasonOf(error) };
  }

  override render() {
    if (this.state.reason === undefined) return this.props.children;
    return (
      <main className="splash">
        <h1>Something in Skulk broke</h1>
        <p role="alert">{this.state.reason}</p>
        <Button primary label="Reload" onClick={() => location.reload()} />
      </main>
    );
  }
}
