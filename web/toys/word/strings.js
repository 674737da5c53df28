/** @type {Record<string, [string, string]>} */
export default {
  title: ['A word made of jelly', '果冻做的字'],
  description: [
    'Glossy jelly letters that hop and wobble, and tumble when one is thrown at the others.',
    '晶莹的果冻字在蹦跳、抖动，抓起一个扔过去，别的就跟着滚作一团。',
  ],
  hint: ['Grab a letter and throw it at the others.', '抓起一个字，朝别的字扔过去。'],
  'word.field': ['Type any word', '写几个你自己的字'],
  'word.toss': ['Toss', '抛起来'],
  'word.gather': ['Line up', '排好队'],
  'word.empty': [
    'There is nothing to make jelly of. Type a word.',
    '没有字可以做成果冻，写几个吧。',
  ],
  'word.long': [
    'That is too long: there is room for {0} characters.',
    '太长了，最多放得下 {0} 个字。',
  ],
  'word.unprintable': [
    'The character {0} cannot be drawn: no font here has a shape for it.',
    '字符 {0} 画不出来：这里的字体都没有它。',
  ],
};
