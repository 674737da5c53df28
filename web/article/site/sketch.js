/** Small still diagrams, which show an idea before the text gives its symbols. */
import { stillSvg } from '../../demo/paint/svg.js';
import { translator } from '../../demo/strings/text.js';
import { STYLE } from '../../engine/figure.js';
import { mark, times } from '../experiments/marks.js';
import { escapeHtml } from './parse.js';

/** @import { Mark, Scene } from '../../demo/types.js' */

const { BOLD, DASHED, FAINT, FILLED, BELOW } = STYLE;
/** About a phone's width, so that the words are never scaled down. */
const SIZE = { width: 360, height: 140 };

/** A bead on a string: where it was, where it flies to, and where the string puts it. */
const [PIVOT, WAS, FLOWN, MENDED] = [
  [0.15, 0.8],
  [-0.69, 0.09],
  [0.35, -0.8],
  [0.29, -0.29],
];
/** @param {number[]} bead */
const stringTo = (bead) => [
  mark(
    'path',
    'exact',
    times(25, (i) => [
      PIVOT[0] + 1.1 * Math.sin(i / 14 - 1.1),
      PIVOT[1] - 1.1 * Math.cos(i / 14 - 1.1),
    ]).flat(),
    DASHED | FAINT,
  ),
  mark('path', null, [...PIVOT, ...bead], FAINT),
  mark('pins', null, PIVOT),
  mark('rings', 'position', [...WAS, 0.09], FAINT),
  mark('discs', 'position', [...bead, 0.09]),
];

const CELL = [-0.5, -0.3, 0.4, -0.35, 0.5, 0.25, -0.3, 0.35];
/** Half the line between a corner's neighbours, turned outwards. @param {number} corner */
function areaGradient(corner) {
  const [at, next, last] = [0, 1, 3].map((turn) => CELL.slice(2 * ((corner + turn) % 4)));
  return [at[0], at[1], at[0] + (next[1] - last[1]) / 2, at[1] + (last[0] - next[0]) / 2];
}

const TRIANGLE = [
  [-0.52, -0.3],
  [0.52, -0.3],
  [0, 0.6],
];
/** The triangle at rest, and under the matrix with these entries. @param {number[]} matrix */
const deformed = ([a, b, c, d]) => [
  mark('polygon', 'exact', TRIANGLE.flat(), DASHED),
  mark(
    'polygon',
    'jelly',
    TRIANGLE.flatMap(([x, y]) => [a * x + b * y, c * x + d * y]),
    FILLED,
  ),
];

/** @type {Record<string, { panels: Record<string, Mark[]>, strings: import('../../demo/strings/text.js').Strings }>} */
const SKETCHES = {
  projection: {
    panels: {
      fly: [...stringTo(FLOWN), mark('arrows', 'gravity', [...WAS, 0.28, -0.74])],
      mend: [...stringTo(MENDED), mark('arrows', 'pbd', [...FLOWN, 0.3, -0.38], BOLD)],
      pace: [...stringTo(MENDED), mark('arrows', 'velocity', [...WAS, 0.2, -0.255], BOLD)],
    },
    strings: {
      description: [
        'A bead flies beyond the reach of its string and is put back within it. Its velocity is the arrow from where it was to where it is.',
        '珠子先飞到绳子够不着的地方，再被放回来。从旧位置指向新位置的箭头，就是它的速度。',
      ],
      fly: ['1. Fly', '1. 飞'],
      mend: ['2. Mend', '2. 拉回'],
      pace: ['3. Velocity', '3. 求速度'],
    },
  },
  gradients: {
    panels: {
      link: [
        mark('path', null, [-1.1, 0, 1.1, 0], FAINT),
        mark('discs', 'mass', [-1.1, 0, 0.24, 1.1, 0, 0.11]),
        mark('arrows', 'pbd', [-0.86, 0, -0.58, 0, 0.99, 0, 0.15, 0], BOLD),
        mark('label', 'mass', [-1.1, -0.24], BELOW, 'heavy'),
        mark('label', 'mass', [1.1, -0.24], BELOW, 'light'),
      ],
      small: [
        mark('polygon', 'area', CELL, FILLED),
        mark('arrows', 'pbd', times(4, areaGradient).flat(), BOLD),
      ],
    },
    strings: {
      description: [
        'The ends of a link that is too long move towards each other, the light one further. The corners of a cell that is too small move outwards.',
        '绳子太长，两端就相向挪动，轻的一端挪得多。格子太小，四个角就向外挪。',
      ],
      link: ['Too long', '太长了'],
      small: ['Too small', '太小了'],
      heavy: ['heavy', '重'],
      light: ['light', '轻'],
    },
  },
  deformations: {
    panels: {
      turn: deformed([0.82, -0.57, 0.57, 0.82]),
      distort: deformed([1.45, 0.4, 0, 0.69]),
      grow: deformed([1.5, 0, 0, 1.5]),
    },
    strings: {
      description: [
        'One triangle three times over its dashed rest shape: turned, distorted at the same area, and grown.',
        '同一个三角形的三种变化，虚线是它的原形：转动，面积不变的畸变，以及变大。',
      ],
      turn: ['Turning', '转动'],
      distort: ['Distortion', '畸变'],
      grow: ['Size', '大小'],
    },
  },
};

/**
 * @param {string} name
 * @param {{ lang: string, toRoot: string }} page
 * @returns {{ html: string, files: [path: string, content: string][] }}
 */
export function renderSketch(name, { lang, toRoot }) {
  if (!Object.hasOwn(SKETCHES, name)) {
    throw new Error(`no sketch "${name}"; there are ${Object.keys(SKETCHES).join(', ')}`);
  }
  const { panels, strings } = SKETCHES[name];
  const scene = /** @type {Scene} */ ({ name, view: [-1, -1, 1, 1], panels: Object.keys(panels) });
  const marks = Object.values(panels).flatMap((own, panel) => own.map((m) => ({ ...m, panel })));
  const drawing = { view: scene.view, stopped: [], marks };
  const paths = ['light', 'dark'].map((theme) => `assets/stills/${name}-${lang}-${theme}.svg`);
  const alt = escapeHtml(translator(lang, strings)('description'));
  const image = `src="${toRoot + paths[0]}" alt="${alt}" width="${SIZE.width}" height="${SIZE.height}" loading="lazy"`;
  return {
    files: paths.map((path, i) => [
      path,
      stillSvg(scene, drawing, { ...SIZE, lang, strings, dark: i === 1 }),
    ]),
    // Paper has a copy of its own, since a <picture> does not change source in time for it.
    html: `<picture class="sketch"><source media="screen and (prefers-color-scheme: dark)" srcset="${toRoot + paths[1]}"><img ${image}></picture><img class="paper-still" ${image}>\n`,
  };
}
