import { translator } from '../../demo/strings/text.js';
import jelly from './jelly.js';
import law from './law.js';
import step from './step.js';

/** Each has its listing in ../examples, under the same name. @type {Record<string, import('./types.js').Experiment>} */
export const EXPERIMENTS = { step, law, jelly };

/** @type {import('../../demo/strings/text.js').Strings} */
const SHARED = {
  edit: ['Edit', '编辑'],
  restore: ['Restore the original', '恢复原样'],
  unrestore: ['Bring my edit back', '找回我的修改'],
  restart: ['Start again', '重来'],
  listing: ['JavaScript, yours to change', 'JavaScript，随你改'],
  editor: ['The code that runs the figure', '驱动这幅图的代码'],
  atLine: ['Line {0}: {1}', '第 {0} 行：{1}'],
  thrown: ['{0}', '{0}'],
  missing: ['The figure needs a function called {0}.', '这幅图需要一个名叫 {0} 的函数。'],
  endless: [
    'Stopped, because it did not finish. Is there a loop that never ends?',
    '代码迟迟跑不完，已经停下。是不是有死循环？',
  ],
  tooLong: ['A listing may have at most {0} characters.', '代码最多只能有 {0} 个字符。'],
  unsaved: [
    'This browser does not let the page save, so your edit lasts until you leave.',
    '浏览器不允许本页保存，离开后修改就会丢失。',
  ],
  unreadable: [
    'Your saved edit is damaged, or from a later release. It is kept until you edit this one.',
    '之前保存的修改已损坏，或来自更新的版本。只要你不在这里改动，它就会一直保留。',
  ],
};

/** @type {(name: string) => import('../../demo/strings/text.js').Strings} */
export const stringsOf = (name) => ({ ...SHARED, ...EXPERIMENTS[name].strings });

/** @type {(name: string, lang: string) => import('../../demo/strings/text.js').Translate} */
export const translatorOf = (name, lang) => translator(lang, stringsOf(name));
