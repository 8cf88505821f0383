/** The nodes that have been heard, and when each last was. Two plain lists, since every frame writes to them. */
export class Neighbours {
  /** In the order in which they were first heard. */
  private readonly nodes: number[] = [];
  private readonly lastHeard: number[] = [];

  inOrder(): number[] {
    return this.nodes.toSorted((a, b) => a - b);
  }

  hear(node: number, now: number): void {
    const index = this.nodes.indexOf(node);
    this.lastHeard[index < 0 ? this.nodes.push(node) - 1 : index] = now;
  }

  /** Removes one that has been silent for longer than this, and returns it. */
  takeSilent(now: number, seconds: number): number | undefined {
    const index = this.lastHeard.findIndex((time) => now - time > seconds);
    if (index < 0) return undefined;
    this.lastHeard.splice(index, 1);
    return this.nodes.splice(index, 1)[0];
  }
}
