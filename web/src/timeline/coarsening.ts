/** Painting the pixels takes about as long again as the script, and both must fit in a frame. */
const scriptBudgetMs = 4.5;
const levelsMax = 3;
/** How long a zoom must rest before its picture is drawn in full. */
export const restMs = 120;

/**
 * Keeps a zoom smooth where many dense lanes are slow to draw. While it goes on, they are drawn
 * from coarser tiles, each level at about half the cost. Their shares are as exact as any.
 */
export class Coarsening {
  private levels = 0;
  private run: unknown;
  private length = 0;
  private zoomedAt = -Infinity;
  private fullMs = 0;

  /** How many levels coarser to draw a view of this length. A new run's first picture is never hurried. */
  levelsFor(run: unknown, length: number, now: number): number {
    // Scrolling can change a length in its last digits.
    if (Math.abs(length - this.length) > length * 1e-6) this.zoomedAt = now;
    if (run !== this.run) this.zoomedAt = -Infinity;
    [this.run, this.length] = [run, length];
    const needed = Math.ceil(Math.log2(this.fullMs / scriptBudgetMs));
    // It only rises during one zoom, or the picture would flicker.
    this.levels = now - this.zoomedAt < restMs ? Math.min(Math.max(this.levels, needed), levelsMax) : 0;
    return this.levels;
  }

  /** Notes how long the drawing took. The mean rides out one slow frame. */
  took(ms: number): void {
    const fullMs = Math.min(ms, 4 * scriptBudgetMs) * 2 ** this.levels;
    this.fullMs = this.fullMs === 0 ? fullMs : this.fullMs + (fullMs - this.fullMs) / 3;
  }
}
