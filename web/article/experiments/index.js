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
  noWorker: [
    'The code cannot run, because this browser or site forbids workers. A site must allow worker-src blob:.',
    '代码无法运行：这个浏览器或网站禁止使用 Worker。网站需要允许 worker-src blob:。',
  ],
  versions: ['Your versions', '你的各个版本'],
  original: ['The original', '原样'],
  version: ['Version {0}', '版本 {0}'],
  save: ['Save as a file', '存为文件'],
  forget: ['Delete', '删除'],
  sure: ['Delete this version for good?', '要永久删除这个版本吗？'],
  fleeting: [
    'A browser may clear your edits, as Safari does after a week away. Only a file lasts.',
    '浏览器可能清除你的修改，比如 Safari 在一周未访问后就会清除。只有文件才能长久保留。',
  ],
  unsaved: [
    'This browser does not let the page save, so your edits last until you leave. Save a file to keep one.',
    '浏览器不允许本页保存，离开后修改就会丢失。想留着，请存为文件。',
  ],
  unreadable: [
    'Your saved edit is damaged, or from a later release. It is among your versions, as it was stored.',
    '之前保存的修改已损坏，或来自更新的版本。它已照原样留在你的各个版本里。',
  ],
};

/** @type {(name: string) => import('../../demo/strings/text.js').Strings} */
export const stringsOf = (name) => ({ ...SHARED, ...EXPERIMENTS[name].strings });

/** @type {(name: string, lang: string) => import('../../demo/strings/text.js').Translate} */
export const translatorOf = (name, lang) => translator(lang, stringsOf(name));
