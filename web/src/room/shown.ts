/** What a presenter's page tells its followers. */
export interface Shown {
  /** The fragment of the presenter's address. */
  address: string;
  /** The player's pace and speed, from which a follower moves the playhead by itself. */
  pace: number;
  speed: number;
}
