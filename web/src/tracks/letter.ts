export function trackLetter(index: number): string {
  return String.fromCharCode(65 + index);
}
