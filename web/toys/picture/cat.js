/**
 * The picture to start from, as SVG paths. A canvas draws them as they are, so it needs no request
 * and no leave from a Content-Security-Policy.
 */
export const SIDE = 200;

const [FUR, STRIPE, CREAM, PINK, INK] = ['#ffab4a', '#ea7f24', '#fff3dc', '#ff8c9c', '#5b3220'];
const BODY =
  'M34 62C29 44 28 26 33 13Q36 8 42 11C54 16 64 24 72 33Q92 28 112 33C120 24 130 16 142 11Q148 8 151 13C156 26 155 44 150 62C162 82 164 104 164 124C167 112 164 104 168 96C173 85 191 86 194 101C199 126 190 158 164 172C158 188 144 193 124 193H60C28 193 15 180 15 148C15 120 18 88 34 62Z';

/** @type {(x: number, y: number, rx: number, ry: number) => string} */
const oval = (x, y, rx, ry) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

/** In the order of painting. One with a width is a line. @type {[path: string, colour: string, width?: number][]} */
export const PATHS = [
  [BODY, FUR],
  ['M167 112C166 106 165 102 168 96C173 85 191 86 194 101Q195 107 195 113Q181 108 167 112Z', CREAM],
  ['M50 193C42 160 58 128 92 128S142 160 134 193Z', CREAM],
  [
    'M41 50Q37 35 40 22Q53 28 61 37Q49 41 41 50ZM143 50Q147 35 144 22Q131 28 123 37Q135 41 143 50Z',
    PINK,
  ],
  [
    'M92 35V53M78 37L80 49M106 37L104 49M20 130L34 133M19 147L32 147M161 133L150 135M161 149L152 149M177 130L189 134M173 146L183 153',
    STRIPE,
    6,
  ],
  [oval(92, 98, 22, 15), CREAM],
  [oval(47, 99, 11, 7) + oval(137, 99, 11, 7), PINK],
  [oval(63, 80, 9, 11) + oval(121, 80, 9, 11), INK],
  [
    oval(66, 75, 3.5, 3.5) +
      oval(124, 75, 3.5, 3.5) +
      oval(60, 85, 1.6, 1.6) +
      oval(118, 85, 1.6, 1.6),
    '#fff',
  ],
  ['M86 100Q92 96 98 100Q98 111 92 111T86 100Z', PINK],
  ['M86 87Q92 84 98 87Q97 92 92 94Q87 92 86 87Z', INK],
  ['M92 93C91 103 81 103 79 97M92 93C93 103 103 103 105 97', INK, 2.6],
  ['M27 91L41 93M26 104L39 102M157 91L143 93M158 104L145 102', INK, 1.8],
  [
    'M54 192C50 170 84 170 82 192M102 192C100 170 134 170 130 192M64 186V192M73 186V192M111 186V192M120 186V192M164 124Q167 152 164 172',
    INK,
    2.6,
  ],
  [BODY, INK, 4],
];
