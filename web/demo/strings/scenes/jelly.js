/** @type {Record<string, [string, string]>} */
export default {
  title: ['Two jellies', '两块果冻'],
  description: [
    'Two jellies are made of the same lattice of springs. When the stiffness is lowered, the one with springs alone folds flat, its inside-out triangles turn red, and it stays folded. The one that also keeps the area of each cell only slumps, and stands up again. A plot shows both areas.',
    '两块果冻用的是同样的弹簧网格。调低刚度，只有弹簧的那块会塌成一片，翻了面的三角形变成红色，而且再也起不来。另一块还保持着每个格子的面积，只是变矮，之后又能站起来。曲线图显示两者的面积。',
  ],
  hint: [
    'Slide the stiffness down until one jelly folds, then up again. Does it stand?',
    '慢慢调低刚度，直到有一块塌下去，再调回来。它站得起来吗？',
  ],
  springs: ['Springs alone', '只有弹簧'],
  area: ['Springs and area', '弹簧加面积'],
  diagonals: ['Diagonals', '对角弹簧'],
  areaSprings: ['Area, left', '左边的面积'],
  areaKept: ['Area, right', '右边的面积'],
  inverted: ['Inside out', '翻面的三角形'],
  areas: ['Area over time', '面积随时间的变化'],
  share: ['Area', '面积'],
};
