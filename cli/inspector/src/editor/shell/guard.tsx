import { Component, type ReactNode } from "react";
import { causeOf } from "../protocol";

interface Props {
  /** A panel that failed is tried again when this changes. */
  input?: unknown;
  children: ReactNode;
}

/** Keeps a fault in one panel from taking the page, and the drafts, with it. */
export class Guard extends Component<Props, { cause?: string }> {
  state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { cause: causeOf(error) };
  }

  componentDidCatch(error: unknown) {
    reportError(error);
  }

  componentDidUpdate({ input }: Props) {
    if (this.state.cause !== undefined && input !== this.props.input)
      this.setState({ cause: undefined });
  }

  render() {
    if (this.state.cause === undefined) return this.props.children;
    return (
      <div className="ed-blank" role="alert">
        <p>This panel cannot be shown: {this.state.cause}</p>
        <button onClick={() => this.setState({ cause: undefined })}>Try again</button>
      </div>
    );
  }
}
