/** web/bundle.js turns an imported wasm file into its bytes, in base 64. */
declare module '*.wasm' {
  const base64: string;
  export default base64;
}
