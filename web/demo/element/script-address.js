/** The script that embed code names: one that works by itself, on any page. */

/**
 * A bundler copies the standalone script among the site's assets, under a name of its own.
 * If it is still in its folder, so is the rest of lib/, whose script is the smaller download.
 * @param {URL} standalone
 */
const scriptFor = (standalone) =>
  standalone.href.replace(/\/standalone\/jiggle-demo\.js$/, '/jiggle-demo.js');

export function scriptAddress() {
  // web/bundle.js fills in the path, so that a site's bundler finds the file. That script has none.
  return STANDALONE_SCRIPT
    ? scriptFor(new URL(STANDALONE_SCRIPT, import.meta.url))
    : import.meta.url;
}
