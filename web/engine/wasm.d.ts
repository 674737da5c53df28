/** web/bundle.js turns an imported wasm file into text, with a character for each byte. */
declare module '*.wasm' {
  const text: string;
  export default text;
}
