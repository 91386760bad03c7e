import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";

import { Button } from "../components/controls";

/** Without it, a fault in drawing any view would leave the window blank. */
export class Crashed extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { cause: String(error) };
  }

  override render() {
    if (this.state.cause === undefined) return this.props.children;
    return (
      <main className="empty unopened">
        <div role="alert">
          <TriangleAlert aria-hidden />
          <h1>This could not be shown</h1>
          <p>Your vault is as it was. {this.state.cause}</p>
          <Button look="primary" onClick={() => location.reload()}>
            Start again
          </Button>
        </div>
      </main>
    );
  }
}
