/** The script that embed code names: one that works by itself, on any page. */

/**
 * A bundler copies the standalone script among the site's assets, under a name of its own.
 * If it is still in its folder, so is the rest of lib/, whose script is the smaller download.
 * @param {URL} standalone
 */
const scriptFor = (standalone) =>
  standalone.href.replace(/\/standalone\/jiggle-demo\.js$/, '/jiggle-demo.js');

export function scriptAddress() {
  // Written out, so that bundlers find the file. web/bundle.js shortens the path.
  const standalone = new URL('../../../dist/lib/standalone/jiggle-demo.js', import.meta.url);
  return scriptFor(standalone);
}
