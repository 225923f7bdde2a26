export async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** Downloads a file that is in gzip whatever the host does. */
export async function downloadPacked(url: string): Promise<Response> {
  return new Response((await download(url)).body?.pipeThrough(new DecompressionStream("gzip")));
}
