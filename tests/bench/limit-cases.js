// How to reach each limit of docs/limits.md. `row` is how its row there begins. `fill` is given an
// empty world, the limit and the engine. `each` names what the memory is shared among.
const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));

const circle = (count, radius) =>
  listOf(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

/** Calls `add` at `count` points of a square grid. */
function spread(count, spacing, add) {
  const side = Math.ceil(Math.sqrt(count));
  for (let i = 0; i < count; i++) add(spacing * (i % side), spacing * Math.floor(i / side));
}

const WALLS = [-0.05, -0.05, 200, 200];
const smallJelly = (x, y) => ({ x, y, width: 0.5, height: 0.5, columns: 4, rows: 4 });
const addDisc = (world) => world.addParticle({ x: 0, y: -1, radius: 0.1 });

/** Rows of 1,000 nodes, as many as fit. */
const sheet = (count) => ({ x: 0, y: 0, columns: 1000, rows: Math.floor(count / 1000) });

function addSprings(world, count) {
  const particles = Math.ceil(count / 8) + 8;
  spread(particles, 1, (x, y) => world.addParticle({ x, y }));
  for (let i = 0; i < count; i++) world.addSpring({ a: i >> 3, b: (i >> 3) + 1 + (i % 8) });
}

function expectPairs(engine, circles, count) {
  const found = engine.pairs(circles).length / 2;
  if (found !== count) throw new Error(`${found} pairs, not ${count}`);
}

/** Clusters far apart. Within one, every circle overlaps every other. */
function findPairs(_, count, engine) {
  const circles = [];
  for (let left = count, x = 0; left > 0; x += 10) {
    const size = Math.min(100, Math.floor((1 + Math.sqrt(1 + 8 * left)) / 2));
    for (let i = 0; i < size; i++) circles.push(x + 0.01 * i, 0, 1);
    left -= (size * (size - 1)) / 2;
  }
  expectPairs(engine, Float32Array.from(circles), count);
}

function giveCircles(_, count, engine) {
  const circles = new Float32Array(3 * count);
  let next = 0;
  spread(count, 1, (x, y) => circles.set([x, y, 0.4], 3 * next++));
  expectPairs(engine, circles, 0);
}

const setting = (name) => (world, value) => {
  world.set(name, value);
  world.addJelly(smallJelly(0, 0));
};

export const CASES = [
  {
    row: 'Particles',
    each: 'point',
    fill: (world, count) => spread(count, 0.1, (x, y) => world.addParticle({ x, y })),
  },
  {
    row: 'Particles',
    each: 'disc, between walls',
    fill(world, count) {
      world.set('bounds', WALLS);
      spread(count, 0.1, (x, y) => world.addParticle({ x, y, radius: 0.05 }));
    },
  },
  {
    row: 'Particles',
    each: 'node of one cloth',
    fill: (world, count) => world.addCloth(sheet(count)),
  },
  {
    row: 'Particles',
    each: 'node of one solid cloth, between walls',
    fill(world, count) {
      world.set('bounds', WALLS);
      world.addCloth({ ...sheet(count), y: 100, solid: true });
    },
  },
  {
    row: 'Particles',
    each: 'node of one jelly',
    fill: (world, count) => world.addJelly({ ...sheet(count), width: 100, height: count / 10_000 }),
  },
  {
    row: 'Springs in a world',
    each: 'spring, nearly all of one jelly',
    fill(world, count) {
      world.addJelly({ ...sheet(count / 4), width: 100, height: count / 40_000 });
      for (let a = count - world.springs.length / 2; a > 0; a--) world.addSpring({ a, b: a + 2 });
    },
  },
  { row: 'Springs from', each: 'spring', fill: addSprings },
  {
    row: 'Jellies',
    each: 'jelly of 16 nodes',
    fill: (world, count) => spread(count, 1, (x, y) => world.addJelly(smallJelly(x, y))),
  },
  {
    row: 'Jellies',
    each: 'rope of 5 links',
    fill: (world, count) =>
      spread(count, 1, (x, y) => world.addRope({ points: listOf(2, (i) => [x + i / 2, y]) })),
  },
  {
    row: 'Jellies',
    each: 'solid cloth of 16 nodes',
    fill: (world, count) =>
      spread(count, 1, (x, y) => world.addCloth({ x, y, columns: 4, rows: 4, solid: true })),
  },
  {
    row: 'Solids',
    each: 'box, between walls',
    fill(world, count) {
      world.set('bounds', WALLS);
      spread(count, 0.5, (x, y) => world.addSolid({ box: [x, y, x + 0.5, y + 0.5] }));
    },
  },
  {
    row: 'Corners',
    each: 'corner of a ring',
    fill: (world, count) =>
      spread(count / 64, 1, (x, y) => world.addSolid({ circle: [x, y, 0.5], bore: 0.3 })),
  },
  {
    row: 'Parts',
    each: 'part',
    fill(world, count) {
      world.addSolid({ parts: listOf(count, (i) => ({ box: [i - 1, -2, i, -1.1] })) });
      addDisc(world);
    },
  },
  {
    row: 'Joints',
    each: 'hinge of a chain, with its plank',
    fill(world, count) {
      for (let i = 0, b; i < count; i++) {
        const a = world.addSolid({ box: [i / 2, 0, (i + 1) / 2, 0.1] });
        world.addHinge({ a, b, at: [i / 2, 0.05] });
        b = a;
      }
    },
  },
  {
    row: 'Liquids',
    each: 'liquid of 100 drops',
    fill: (world, count) =>
      spread(count, 0.5, (x, y) => world.addLiquid({ box: [x, y, x + 0.5, y + 0.5] })),
  },
  {
    row: 'Drops',
    each: 'drop, between walls',
    fill(world, count) {
      world.set('bounds', [0, 0, count / 2000, 50]);
      const water = world.addLiquid({ box: [0, 0, count / 2000, 4.99] });
      for (let left = count - water.count; left > 0; left--) water.add({ x: left / 20, y: 6 });
    },
  },
  {
    row: 'Places for drops',
    fill(world, count) {
      // A thin band along the diagonal of a square with nearly that many.
      const side = 0.05 * Math.floor(Math.sqrt(count) - 1);
      // biome-ignore format: one shape
      world.addLiquid({ outline: [[0, 0], [0.3, 0], [side, side], [side - 0.3, side]] });
    },
  },
  {
    row: "A liquid's `spacing`",
    fill(world, least) {
      for (const spacing of [least, 1 / least]) {
        const box = [spacing, 0, 5 * spacing, 4 * spacing];
        world.addLiquid({ box, spacing, density: 1 / spacing });
      }
    },
  },
  {
    row: 'Things that `cast`',
    fill(world, count) {
      const disc = { particle: addDisc(world) };
      const found = world.cast({ from: [0, 0], to: [0, -2], ignore: Array(count).fill(disc) });
      if (found) throw new Error('it was not ignored');
    },
  },
  {
    row: 'Obstacles',
    each: 'square',
    fill(world, count) {
      spread(count, 1, (x, y) => world.addPolygon(circle(4, 0.3).map(([u, v]) => [x + u, y + v])));
      addDisc(world);
    },
  },
  {
    row: 'Vertices',
    each: 'vertex',
    fill(world, count) {
      world.addPolygon(circle(count, 0.9));
      addDisc(world);
    },
  },
  {
    row: 'Points',
    each: 'point of an outline',
    fill: (world, count) => world.addJelly({ outline: circle(count, 5) }),
  },
  {
    row: 'Points',
    each: "point of a rope's line",
    fill: (world, count) => world.addRope({ points: listOf(count, (i) => [i / 10, (i % 2) / 50]) }),
  },
  {
    row: 'Points',
    each: 'point of a cut',
    fill(world, count) {
      world.addJelly(smallJelly(0, 0));
      world.cut(listOf(count, (i) => [i / count - 0.25, 0.25 + 0.05 * Math.sin((10 * i) / count)]));
      if (world.bodies.length !== 2) throw new Error('the jelly is not in two');
    },
  },
  {
    row: 'Links',
    each: 'link',
    fill: (world, count) =>
      world.addRope({ points: listOf(2, (i) => [(i * count) / 8, 0]), spacing: 1 / 8 }),
  },
  {
    row: 'Forces',
    each: 'force',
    fill(world, count) {
      addDisc(world);
      for (let i = 0; i < count; i++) world.addForce(() => {});
    },
  },
  { row: 'Substeps', fill: setting('substeps') },
  {
    row: 'Ticks',
    fill(world, count) {
      world.set('gravity', 0);
      addDisc(world);
      world.step(count);
    },
  },
  { row: 'Circles', each: 'circle', fill: giveCircles },
  { row: 'Pairs', each: 'pair', fill: findPairs },
  {
    row: 'Largest',
    fill(world, most) {
      world.set('gravity', most);
      world.addParticle({ x: most, y: most, vx: -most, mass: most, radius: most });
    },
  },
  {
    row: 'Smallest',
    fill(world, least) {
      world.addParticle({ x: -1, y: 0, mass: least, radius: 0.1 });
      // A cell's mass has the same limit, so the cells are large.
      const material = { density: least, stiffness: least, viscosity: 0 };
      world.addJelly({ ...smallJelly(0, 0), width: 9, height: 9, ...material });
    },
  },
  { row: 'Shortest tick', fill: setting('dt') },
  { row: 'Longest tick', fill: setting('dt') },
];
