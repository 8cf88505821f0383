/** The explicit pair is stable up to 3.3. Well before that, it is the fast mode and not the solution that sets the step. */
const STIFF = 1.5;
/** The explicit pair could take such steps with ease. */
const MILD = 0.5;
const FIRST_PATIENCE = 15;
const MOST_PATIENCE = 240;
/** Steps that speak for the present method, after which the evidence against it is dropped. */
const REFUTATIONS = 6;

/** Decides when to change between the explicit and the implicit method. */
export class StiffnessJudge {
  private evidence = 0;
  private refutations = 0;
  private stepsSinceChange = 0;
  private patience = FIRST_PATIENCE;

  /** Takes a step's length over the shortest time constant. True if it is time for the other method. */
  wantsChange(isImplicit: boolean, stiffness: number): boolean {
    this.stepsSinceChange++;
    if (isImplicit ? stiffness < MILD : stiffness > STIFF) {
      this.evidence++;
      this.refutations = 0;
    } else if (isImplicit || ++this.refutations === REFUTATIONS) this.evidence = 0;
    if (this.evidence < this.patience) return false;
    // A change that is undone at once was not worth its cost.
    const wasBrief = this.stepsSinceChange < 3 * this.patience;
    this.patience = wasBrief ? Math.min(2 * this.patience, MOST_PATIENCE) : FIRST_PATIENCE;
    this.evidence = this.stepsSinceChange = 0;
    return true;
  }
}
