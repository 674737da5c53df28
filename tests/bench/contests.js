// The scenes on which Jiggle meets other engines.
//
// `standard` sets the quality to equal; or, with `tunedToOurs`, is the cheapest that equals Jiggle's.
// `peers` are run beside it: each engine's defaults, and
// its fastest setting of equal quality among `variants`, where `make bench T=search` finds one.
// `calibrate` measures each engine once, for `judge`.
// `suffices` is what Jiggle alone must reach besides. Sleep is off, except where `sleep` is given.
import { heapQuality, heapScene, SHAPES } from './heap.js';
import { damScene, liquidQuality, restDensity, tankScene } from './liquid-scenes.js';
import { clothQuality, jellyQuality, pileQuality, rmsSpeed } from './quality.js';
import { digits } from './report.js';
import { clothScene, jellyScene, pileScene } from './scenes.js';
import { bridgeScene, pyramidScene, solidQuality, tumblerScene } from './solid-scenes.js';

const AT_REST = 0.01; // m/s, RMS

const pair = (mean, most) => `${digits(mean, 2)} / ${digits(most, 2)}`;

const pile = {
  name: 'pile',
  title: 'Pile of 4,000 discs',
  scene: pileScene(100, 40),
  warm: 180,
  timed: 120,
  keepsFrame: (tick) => tick >= 299,
  judge: (scene, [before, after]) => ({
    ...pileQuality(scene, after),
    speed: rmsSpeed(before, after),
  }),
  equals: (quality, standard) =>
    quality.meanOverlap <= standard.meanOverlap &&
    quality.maxOverlap <= standard.maxOverlap &&
    quality.escaped === 0 &&
    quality.speed < AT_REST,
  columns: {
    'Overlap %, mean / max': (quality) => pair(quality.meanOverlap, quality.maxOverlap),
    Lost: (quality) => quality.escaped,
    'RMS m/s': (quality) => quality.speed.toFixed(4),
  },
  leastSubsteps: 4, // with fewer, stiff contacts make a peer's pile explode
  target: 10,
  standard: ['box2d3', { substeps: 8, contactHertz: 60 }],
  peers: [['box2d3'], ['rapier'], ['liquidfun'], ['matter'], ['planck', { continuous: false }]],
  variants: [
    ['box2d3', { contactHertz: 240 }],
    ['box2d3', { contactHertz: 240, enableContinuous: false }],
    ['box2d3', { contactHertz: 240, enableContinuous: false, contactDampingRatio: 2 }],
    ['rapier', { contact_natural_frequency: 90 }],
    ['rapier', { contact_natural_frequency: 90, simd: true }],
    ['liquidfun'],
  ],
};

const cloth = {
  name: 'cloth',
  title: 'Cloth 64 × 64',
  scene: clothScene(64, 64),
  warm: 60,
  timed: 120,
  keepsFrame: (tick) => tick > 60 && tick % 4 === 0,
  judge: clothQuality,
  equals: (quality, standard) =>
    quality.meanStretch <= standard.meanStretch && quality.maxStretch <= standard.maxStretch,
  suffices: (quality) => quality.meanStretch <= 0.5 && quality.maxStretch <= 5,
  columns: {
    'Stretch %, mean / max': (quality) => pair(quality.meanStretch, quality.maxStretch),
  },
  target: 10,
  standard: ['rapier', { hertz: 100_000 }],
  peers: [
    ['rapier', { hertz: 100_000, softBodiesMaxExtraSubsteps: 0 }],
    ['box2d3'],
    ['liquidfun'],
    ['liquidfun', { substeps: 15 }],
    ['matter'],
    ['planck'],
  ],
  variants: [
    ['rapier', { hertz: 100_000 }],
    ['rapier', { hertz: 100_000, softBodiesMaxExtraSubsteps: 0 }],
    ['rapier', { hertz: 100_000, numInternalPgsIterations: 2 }],
    ['box2d3'],
    ['box2d3', { hertz: 100_000 }],
    ['liquidfun'],
    ['matter'],
    ['planck'],
  ],
};

const jelly = {
  name: 'jelly',
  title: 'Jelly 16 × 16 at 30 Hz',
  scene: jellyScene(16, 16),
  warm: 60,
  timed: 240,
  rehearsed: true, // 60 steps of so small a body do not warm the JIT
  keepsFrame: (tick) => tick >= 299,
  judge: (scene, [before, after]) => ({
    ...jellyQuality(scene, after),
    speed: rmsSpeed(before, after),
  }),
  equals: (quality) =>
    Math.abs(quality.area - 100) <= 0.5 &&
    (quality.softness ?? 0) <= 5 &&
    quality.inverted === 0 &&
    quality.speed < AT_REST,
  columns: {
    'Area %': (quality) => quality.area.toFixed(1),
    'Stiffness off by %': (quality) => quality.softness?.toFixed(1) ?? '',
    Inverted: (quality) => quality.inverted,
    'Height m': (quality) => quality.height.toFixed(2),
    'RMS m/s': (quality) => quality.speed.toFixed(4),
  },
  target: 8,
  standard: ['rapier'],
  peers: [['box2d3'], ['liquidfun'], ['matter'], ['planck']],
  variants: [
    ['rapier'],
    ['rapier', { model: 'NeoHookean' }],
    ['rapier', { model: 'Corotational' }],
    ['box2d3'],
    ['liquidfun'],
    ['matter'],
    ['planck'],
  ],
};

const heap = {
  adapter: 'heap',
  warm: 60,
  timed: 420,
  keepsFrame: (tick) => tick >= 479,
  judge: (scene, [before, after]) => ({
    ...heapQuality(scene, after),
    speed: rmsSpeed(before.flat(), after.flat()),
  }),
  equals: (quality, standard) =>
    quality.maxDepth <= 1 &&
    quality.meanGap <= 0.5 &&
    Math.abs(quality.area - 100) <= Math.abs(standard.area - 100) &&
    quality.escaped === 0 &&
    quality.speed < AT_REST,
  columns: {
    'Depth %': (quality) => digits(quality.maxDepth, 2),
    'Gap %': (quality) => digits(quality.meanGap, 2),
    'Area %': (quality) => quality.area.toFixed(1),
    'RMS m/s': (quality) => quality.speed.toFixed(4),
  },
  target: 10,
  standard: ['rapier'],
  peers: [],
  variants: [['rapier']],
};

const squares = {
  ...heap,
  name: 'squares',
  title: 'Heap of 48 square area jellies',
  scene: heapScene(48, ['square'], 'area'),
};

const mixture = {
  ...heap,
  name: 'mixture',
  title: 'Heap of 48 fem jellies of mixed shapes',
  scene: heapScene(48, Object.keys(SHAPES), 'fem'),
};

// An error under a millimetre counts as none.
const noWorse =
  (...names) =>
  (quality, standard) =>
    quality.escaped === 0 && names.every((name) => quality[name] <= Math.max(standard[name], 1));

const STIFF = { contactHertz: 10_000, enableContinuous: false };

const ofSolids = {
  adapter: 'solids',
  warm: 120,
  timed: 240,
  keepsFrame: (tick) => tick >= 120 && tick % 24 === 0,
  judge: solidQuality,
  tunedToOurs: true,
  target: 1,
  leastSubsteps: 4,
  peers: [['box2d3'], ['rapier'], ['rapier', { simd: true }], ['matter']],
  variants: [
    ['box2d3', STIFF],
    ['box2d3', { ...STIFF, contactDampingRatio: 2 }],
  ],
};

const OVERLAP = {
  'Overlap mm, mean / max': (quality) => pair(quality.meanOverlap, quality.maxOverlap),
};

const pyramid = {
  ...ofSolids,
  name: 'pyramid',
  title: 'Pyramid of 40 rows',
  scene: pyramidScene(40),
  equals: noWorse('meanOverlap', 'maxOverlap', 'drift'),
  columns: { ...OVERLAP, 'Drift mm': (quality) => digits(quality.drift, 2) },
  standard: ['box2d3', { ...STIFF, substeps: 10 }],
};

const tumbler = {
  ...ofSolids,
  name: 'tumbler',
  title: 'Tumbler of 1,000 mixed polygons',
  scene: tumblerScene(1000),
  timed: 480,
  equals: noWorse('meanOverlap', 'maxOverlap'),
  columns: { ...OVERLAP, Lost: (quality) => quality.escaped },
  // Box2D finds contacts once a step, so more substeps alone do not lessen its worst overlap.
  standard: ['box2d3', { ...STIFF, contactDampingRatio: 2, steps: 4, substeps: 8 }],
  peers: [['box2d3', { ...STIFF, substeps: 14 }], ...ofSolids.peers],
  variants: [2, 4].map((steps) => ['box2d3', { ...STIFF, contactDampingRatio: 2, steps }]),
};

const bridge = {
  ...ofSolids,
  name: 'bridge',
  title: 'Bridge of 100 planks',
  scene: bridgeScene(100),
  rehearsed: true,
  equals: noWorse('opening'),
  columns: { 'Widest joint, mm': (quality) => digits(quality.opening, 2) },
  standard: ['box2d3', { jointHertz: 1000, enableContinuous: false, substeps: 21 }],
  variants: [['box2d3', { jointHertz: 1000, enableContinuous: false }]],
};

const STATIC_PRESSURE = { pressureStrength: 0.25, staticPressureStrength: 1 };

const ofLiquid = {
  adapter: 'liquid',
  warm: 12,
  timed: 240,
  keepsFrame: (tick) => tick % 12 === 0 || tick === 251,
  calibrate: restDensity,
  judge: liquidQuality,
  tunedToOurs: true,
  // Too stiff a setting boils, and so loses nothing. Splashes alone swell a liquid by up to 1%.
  equals: (quality, standard) =>
    quality.meanLoss <= standard.meanLoss &&
    quality.swelling <= Math.max(standard.swelling, 1) &&
    quality.speed <= 2 * standard.speed + 0.1 &&
    quality.escaped + quality.sunk === 0,
  columns: {
    'Volume lost %, mean / max': (quality) => pair(quality.meanLoss, quality.maxLoss),
    'Swelling %': (quality) => digits(quality.swelling, 2),
    Lost: (quality) => quality.escaped + quality.sunk,
    'RMS m/s': (quality) => quality.speed.toFixed(2),
  },
  target: 2,
  peers: [['liquidfun']],
  leastSubsteps: 3,
  mostSubsteps: 16,
  variants: [
    ...[0.25, 0.5, 1, 1.25, 1.5, 1.75, 2].map((pressureStrength) => [
      'liquidfun',
      { pressureStrength },
    ]),
    ...[4, 8, 16].map((staticPressureIterations) => [
      'liquidfun',
      { ...STATIC_PRESSURE, staticPressureIterations },
    ]),
  ],
};

const dam = {
  ...ofLiquid,
  name: 'dam',
  title: 'Dam of 4,000 drops',
  scene: damScene(4000),
  standard: ['liquidfun', { pressureStrength: 1.75, substeps: 6 }],
  peers: [
    ['liquidfun'],
    ['liquidfun', { substeps: 48 }],
    ['liquidfun', { ...STATIC_PRESSURE, staticPressureIterations: 4, substeps: 4 }],
  ],
};

const flood = {
  ...ofLiquid,
  name: 'flood',
  title: 'Dam of 40,000 drops',
  scene: damScene(40_000),
  standard: ['liquidfun', { pressureStrength: 2, substeps: 4 }],
};

const tank = {
  ...ofLiquid,
  name: 'tank',
  title: 'Tank of 4,000 drops with 20 floating things',
  scene: tankScene(20),
  standard: ['liquidfun', { pressureStrength: 1.25, substeps: 4 }],
  peers: [['liquidfun'], ['liquidfun', { substeps: 20 }]],
};

export const CONTESTS = [
  pile,
  cloth,
  jelly,
  squares,
  mixture,
  pyramid,
  tumbler,
  bridge,
  dam,
  flood,
  tank,
];
