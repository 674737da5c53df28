// Scripts that run before a page's own, and decide whether it has a GPU.

/** Passes off a WebGL that runs on the CPU as a GPU. Keeps the `contexts`, and counts their `draws`. */
export function withWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = [];
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    const gl = getContext.call(this, type, options);
    if (type !== 'webgl2') return gl;
    const { drawArrays, getParameter } = gl;
    gl.getParameter = (name) => (name === gl.RENDERER ? 'A GPU' : getParameter.call(gl, name));
    gl.drawArrays = (...values) => {
      gl.draws = (gl.draws ?? 0) + 1;
      drawArrays.apply(gl, values);
    };
    contexts.push(gl);
    return gl;
  };
}

export function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return /webgl/.test(type) ? null : getContext.call(this, type, options);
  };
}

/** Chromium remarks on each copy from a WebGL that runs on the CPU, and on a lost context. */
export function ignoreDriver(page) {
  page.on('console', () => {
    page.problems = page.problems.filter((text) => !/GL Driver|CONTEXT_LOST/.test(text));
  });
}
