/** Returns a function that acts at once, and then at most once in each period. Its last call is never lost. */
export function throttle(periodMs: number, act: () => void): () => void {
  let resting = false;
  let wanted = false;
  const call = () => {
    wanted = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (wanted) call();
    }, periodMs);
    act();
  };
  return call;
}
