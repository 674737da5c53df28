/**
 * The page's one WebGL context. Browsers allow a page few of them, so no figure has its own: each
 * paints here, and copies the result to its canvas. So a figure keeps its picture if this is lost.
 */

/** Device pixels. A scratch canvas changes its size in these steps, since each change is slow. */
const STEP = 128;
/** A picture whose texture has not been used for this many paintings gives it up. */
const IDLE = 600;

/** Makes a scratch canvas large enough, and not far larger. @type {(canvas: HTMLCanvasElement, width: number, height: number) => void} */
export function fitCanvas(canvas, width, height) {
  const fits = width <= canvas.width && height <= canvas.height;
  if (fits && canvas.width * canvas.height < 4 * (width + STEP) * (height + STEP)) return;
  const rounded = (/** @type {number} */ length) => STEP * Math.ceil(length / STEP);
  canvas.width = rounded(fits ? width : Math.max(width, canvas.width));
  canvas.height = rounded(fits ? height : Math.max(height, canvas.height));
}

class Device {
  /** @type {Map<string, { program: WebGLProgram, uniform: (name: string) => WebGLUniformLocation | null }>} */
  #programs = new Map();
  /** @type {Map<TexImageSource, { texture: WebGLTexture, usedAt: number }>} */
  #textures = new Map();
  #paintings = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }

  /** Clears the canvas, and takes up shaders whose one input, `item`, has `size` numbers. @type {(vertex: string, fragment: string, size: number) => { uniform: (name: string) => WebGLUniformLocation | null }} */
  use(vertex, fragment, size) {
    const { gl } = this;
    const shaders = this.#programs.get(vertex) ?? this.#compile(vertex, fragment);
    gl.useProgram(shaders.program);
    gl.vertexAttribPointer(0, size, gl.FLOAT, false, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#paintings++;
    for (const [source, { texture, usedAt }] of this.#textures) {
      if (this.#paintings - usedAt < IDLE) continue;
      gl.deleteTexture(texture);
      this.#textures.delete(source);
    }
    return shaders;
  }

  /** @param {TexImageSource} source */
  bind(source) {
    const { gl } = this;
    const known = this.#textures.get(source);
    const texture = known?.texture ?? gl.createTexture();
    this.#textures.set(source, { texture, usedAt: this.#paintings });
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known) return;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /** @type {(mode: number, numbers: Float32Array, size: number) => void} */
  draw(mode, numbers, size) {
    const { gl } = this;
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STREAM_DRAW);
    gl.drawArrays(mode, 0, numbers.length / size);
  }

  /** @type {(vertex: string, fragment: string) => { program: WebGLProgram, uniform: (name: string) => WebGLUniformLocation | null }} */
  #compile(vertex, fragment) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const source of [vertex, fragment]) {
      const type = source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.bindAttribLocation(program, 0, 'item');
    gl.linkProgram(program);
    /** @type {Record<string, WebGLUniformLocation | null>} */
    const places = {};
    /** @param {string} name */
    function uniform(name) {
      places[name] ??= gl.getUniformLocation(program, name);
      return places[name];
    }
    this.#programs.set(vertex, { program, uniform });
    return { program, uniform };
  }
}

/** Null once it is known that there is none. @type {Device | null | undefined} */
let device;

/** WebGL that a browser runs on the CPU is slower than doing without. @param {WebGL2RenderingContext} gl */
function isEmulated(gl) {
  const masked = gl.getParameter(gl.RENDERER) === 'WebKit WebGL';
  const unmasking = masked ? gl.getExtension('WEBGL_debug_renderer_info') : null;
  const renderer = gl.getParameter(unmasking?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|basic render/i.test(renderer);
}

function open() {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl || isEmulated(gl)) return null;
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', () => {
    device = new Device(gl);
  });
  return new Device(gl);
}

export function hasGpu() {
  if (device === undefined) device = open();
  return !!device && !device.gl.isContextLost();
}

/**
 * The context, on a canvas of at least that size; or nothing, while there is none.
 * @type {(width: number, height: number) => Device | undefined}
 */
export function gpu(width, height) {
  if (!(hasGpu() && device)) return;
  const { gl, canvas } = device;
  fitCanvas(canvas, width, height);
  // A browser may give less than was asked for.
  if (gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height)
    return device;
}
