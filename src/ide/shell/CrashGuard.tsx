import { Component, type ReactNode } from "react";
import { downloadModel } from "../files/downloading";

/** If a view fails to draw, the rest of the page stays, and with it the way to the user's work. */
export class CrashGuard extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: String(error) };
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <main className="workbench empty">
        <p role="alert">
          Tickloom could not draw this view ({this.state.failure}). The model is intact:{" "}
          <button className="link" onClick={downloadModel}>
            download it
          </button>
          , or{" "}
          <button className="link" onClick={() => this.setState({ failure: undefined })}>
            try again
          </button>
          .
        </p>
      </main>
    );
  }
}
