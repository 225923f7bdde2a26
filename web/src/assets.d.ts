// esbuild bundles style sheets that a module imports for their effect.
declare module "*.css";

// It bundles an example program as its text.
declare module "*.py" {
  const text: string;
  export default text;
}
